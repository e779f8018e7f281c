package org.isotensor.tck.internal.lifetime;

import static org.isotensor.tck.internal.Feature.ALLOCATION_HOOK;
import static org.isotensor.tck.internal.Samples.MATRIX;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.VALUES;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.requireClosed;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.requireOpen;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.sample;

import java.nio.FloatBuffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.spi.Engine;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Handle;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.Subject;

/** When memory is freed, and when it is not. */
final class ReleaseChecks {
  private static final int MAX_COLLECTIONS = 200;

  private ReleaseChecks() {}

  static List<Check> all() {
    return List.of(
        Check.of(
            Subject.LEAK_RULE,
            "live bytes and tensors follow each close",
            ReleaseChecks::accounting),
        Check.of(
                Subject.LEAK_RULE,
                "close frees the engine's memory at once",
                ReleaseChecks::freesAtOnce)
            .needs(ALLOCATION_HOOK),
        Check.of(
            Subject.OUTPUT_RULE, "a whole life cycle prints nothing", ReleaseChecks::lifeCycle),
        Check.of("5.3", "a reshape outlives its source", ReleaseChecks::reshapeOutlivesSource),
        Check.of("5.3", "a source outlives its reshapes", ReleaseChecks::sourceOutlivesReshapes),
        Check.of("5.3", "a lent handle outlives its tensor", ReleaseChecks::pinning),
        Check.of("5.5", "a closed tensor is refused", ReleaseChecks::closedTensor),
        Check.of("5.6", "a closed backend refuses everything", ReleaseChecks::closedBackend),
        Check.of(
                "5.6",
                "closing the backend frees the engine's memory",
                ReleaseChecks::backendFreesAll)
            .needs(ALLOCATION_HOOK),
        Check.of("5.7", "dropped tensors are reclaimed", ReleaseChecks::reclamation),
        Check.of("5.7", "reclamation frees the engine's memory", ReleaseChecks::reclamationFrees)
            .needs(ALLOCATION_HOOK),
        Check.of(
            "5.7", "dropped tensors do not exhaust the limit", ReleaseChecks::reclamationAtLimit));
  }

  /** The ways to make a tensor, by name. */
  private static Map<String, Supplier<Tensor>> makers(Backend k, DType dtype) {
    Elements values = Samples.counting(dtype, MATRIX);
    Map<String, Supplier<Tensor>> makers = new LinkedHashMap<>();
    makers.put("tensor", () -> values.upload(k, MATRIX));
    makers.put("column-major tensor", () -> values.upload(k, MATRIX, Layout.COLUMN_MAJOR));
    makers.put("constant", () -> k.constant(1, MATRIX, dtype));
    makers.put("random", () -> k.random(Distribution.bernoulli(0.5), MATRIX, dtype, Seed.of(1)));
    return makers;
  }

  private static void accounting(Context c) {
    Backend k = c.backend();
    for (DType dtype : k.dtypes()) {
      makers(k, dtype)
          .forEach(
              (operation, maker) -> {
                Expect expect = c.expect(operation).with(dtype).shape(MATRIX);
                try (Tensor tensor = maker.get();
                    Tensor unused = tensor.reshape(-1)) {
                  expect.equal("live bytes", MATRIX.size() * dtype.byteSize(), k.liveBytes());
                  expect.equal("live tensors", 2, k.liveTensors());
                }
                expect.equal("live bytes after close", 0, k.liveBytes());
                expect.equal("live tensors after close", 0, k.liveTensors());
              });
    }
  }

  private static void freesAtOnce(Context c) {
    long before = c.liveAllocations(c.engine());
    for (DType dtype : c.backend().dtypes()) {
      makers(c.backend(), dtype)
          .forEach(
              (operation, maker) -> {
                Expect expect = c.expect(operation).with(dtype).shape(MATRIX);
                try (Tensor tensor = maker.get();
                    Tensor reshaped = tensor.reshape(3, 2)) {
                  expect.that(
                      c.liveAllocations(c.engine()) > before,
                      "liveAllocations does not count an open tensor");
                  useAsView(reshaped);
                }
                expect.equal(
                    "the engine's live allocations after close",
                    before,
                    c.liveAllocations(c.engine()));
              });
    }
  }

  /** Makes the engine produce its view of a reshaped tensor, if it has views. */
  private static void useAsView(Tensor reshaped) {
    reshaped.withHandle(Object.class, handle -> true);
    Elements.of(reshaped, Layout.COLUMN_MAJOR);
  }

  /** The guard around every check does the asserting here. */
  private static void lifeCycle(Context c) {
    try (Backend k = c.open(options -> options)) {
      for (DType dtype : k.dtypes()) {
        for (Supplier<Tensor> maker : makers(k, dtype).values()) {
          try (Tensor tensor = maker.get();
              Variable variable = k.createVariable(tensor)) {
            useAsView(variable.value().reshape(3, 2));
          }
        }
      }
    }
  }

  private static void reshapeOutlivesSource(Context c) {
    Tensor source = sample(c.backend());
    Tensor between = source.reshape(6);
    Tensor reshaped = between.reshape(3, 2);
    source.close();
    between.close();
    overwriteFreedMemory(c.backend());
    c.expect("reshape").with("after its source closed").tensor(VALUES, Shape.of(3, 2), reshaped);
  }

  private static void sourceOutlivesReshapes(Context c) {
    Tensor source = sample(c.backend());
    Expect expect = c.expect("tensor").with("after a view of it was released");
    try (Tensor reshaped = source.reshape(3, 2)) {
      expect.succeeds(() -> useAsView(reshaped));
    }
    overwriteFreedMemory(c.backend());
    requireOpen(expect, source);
  }

  private static void pinning(Context c) {
    Tensor tensor = sample(c.backend());
    Elements seen =
        tensor.withHandle(
            Object.class,
            raw -> {
              tensor.close();
              overwriteFreedMemory(c.backend());
              return new Handle(c.engine(), raw, DType.FLOAT32, MATRIX).read();
            });
    c.expect("withHandle").with("closed inside the callback").shape(MATRIX).bits(VALUES, seen);
  }

  /** Freed native memory keeps its contents until the allocator hands it out again. */
  private static void overwriteFreedMemory(Backend k) {
    try (Scope unused = k.scope()) {
      for (int i = 0; i < 16; i++) {
        Samples.counting(DType.FLOAT32, VALUES.size(), -1000).upload(k, MATRIX);
      }
    }
  }

  private static void closedTensor(Context c) {
    Backend k = c.backend();
    Tensor tensor = sample(k);
    Tensor sharing = tensor.reshape(MATRIX);
    tensor.close();
    tensor.close();
    Map<String, Runnable> uses = new LinkedHashMap<>();
    uses.put("toFloatArray", tensor::toFloatArray);
    uses.put("read", () -> tensor.read(FloatBuffer.allocate(6)));
    uses.put("reshape", () -> tensor.reshape(6));
    uses.put("copyTo", () -> tensor.copyTo(k));
    uses.put("withHandle", () -> tensor.withHandle(Object.class, handle -> true));
    uses.put("createVariable", () -> k.createVariable(tensor));
    uses.put("add", () -> sharing.add(tensor));
    uses.forEach(
        (operation, use) ->
            c.expect(operation)
                .with("of a closed tensor")
                .refused(IllegalStateException.class, use, "closed"));
    requireOpen(c.expect("reshape").with("after its source closed twice"), sharing);
    Tensor empty = k.constant(0, Shape.of(0));
    empty.close();
    requireClosed(c.expect("toFloatArray").with("of a closed empty tensor"), empty);
  }

  private static void closedBackend(Context c) {
    Backend k = c.open(options -> options);
    Tensor tensor = sample(k);
    Variable variable = k.createVariable(tensor);
    k.close();
    k.close();
    Expect expect = c.expect("a closed backend");
    expect.equal("live bytes", 0, k.liveBytes());
    expect.equal("live tensors", 0, k.liveTensors());
    requireClosed(expect.with("toFloatArray"), tensor);
    expect.with("value").refused(IllegalStateException.class, variable::value, "closed");
    makers(k, DType.FLOAT32)
        .forEach(
            (operation, maker) ->
                expect
                    .with(operation)
                    .refused(IllegalStateException.class, () -> maker.get().close(), "closed"));
    expect.with("closing its tensor").succeeds(tensor::close);
    expect.with("closing its variable").succeeds(variable::close);
  }

  private static void backendFreesAll(Context c) {
    Backend k = c.open(options -> options);
    Engine<Object> engine = Context.engineOf(k);
    long before = c.liveAllocations(engine);
    Tensor loose = sample(k);
    Variable variable = k.createVariable(loose);
    k.close();
    long after = c.liveAllocations(engine);
    c.expect("close of the backend")
        .that(
            after <= before,
            "the engine's live allocations: expected at most %d, actual %d",
            before,
            after);
    loose.close();
    variable.close();
    c.expect("close of a tensor after its backend")
        .equal("the engine's live allocations", after, c.liveAllocations(engine));
  }

  private static void reclamation(Context c) {
    Backend k = c.open(options -> options);
    Tensor held = sample(k).reshape(MATRIX);
    dropAndCollect(k, 1);
    Expect expect = c.expect("tensor").with("after garbage collection");
    expect.equal("live tensors", 1, k.liveTensors());
    expect.equal("live bytes", 24, k.liveBytes());
    overwriteFreedMemory(k);
    requireOpen(expect, held);
  }

  private static void reclamationFrees(Context c) {
    Backend k = c.open(options -> options);
    Engine<Object> engine = Context.engineOf(k);
    long before = c.liveAllocations(engine);
    dropAndCollect(k, 0);
    c.expect("tensor")
        .with("after garbage collection")
        .equal("the engine's live allocations", before, c.liveAllocations(engine));
  }

  /** Drops tensors, and collects until only the samples that the caller holds are live. */
  private static void dropAndCollect(Backend k, int held) {
    for (int i = 0; i < 20; i++) {
      sample(k);
    }
    long bytes = held * MATRIX.size() * Float.BYTES;
    for (int i = 0; i < MAX_COLLECTIONS && (k.liveTensors() > held || k.liveBytes() > bytes); i++) {
      System.gc();
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }

  private static void reclamationAtLimit(Context c) {
    Shape shape = Shape.of(1024);
    Backend k = c.open(options -> options.withMaxBytes(16 * 4096));
    for (int i = 0; i < 40; i++) {
      c.expect("constant")
          .with("after " + i + " were dropped, with room for 16")
          .succeeds(() -> k.constant(1, shape));
    }
  }
}
