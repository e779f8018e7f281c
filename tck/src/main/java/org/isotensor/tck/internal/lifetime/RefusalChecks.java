package org.isotensor.tck.internal.lifetime;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.Feature.ALLOCATION_HOOK;
import static org.isotensor.tck.internal.Samples.MATRIX;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.requireOpen;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.sample;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.Buffer;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.ElementSink;
import org.isotensor.MemoryLimitException;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.spi.Engine;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Samples;

/** Limits and bad input. */
final class RefusalChecks {
  private static final Seed SEED = Seed.of(1);

  private RefusalChecks() {}

  static List<Check> all() {
    return List.of(
        Check.of(
            "5.8",
            "the memory limit is exact, and the backend stays usable",
            RefusalChecks::memoryLimit),
        Check.of(
                "5.8",
                "a variable at the limit leaves nothing in the engine",
                RefusalChecks::variableAtLimit)
            .needs(ALLOCATION_HOOK),
        Check.of("5.8", "more than 2^31 - 1 elements are refused", RefusalChecks::elementLimit),
        Check.of("5.9", "bad shapes and lengths", RefusalChecks::shapesAndLengths),
        Check.of("5.9", "bad buffers and producers", RefusalChecks::buffers),
        Check.of(
                "5.9",
                "a producer that stops leaves nothing in the engine",
                RefusalChecks::stoppedProducer)
            .needs(ALLOCATION_HOOK),
        Check.of("5.9", "bad distributions and regions", RefusalChecks::distributions),
        Check.of("5.9", "null arguments", RefusalChecks::nulls),
        Check.of("5.9", "tensors of another backend", RefusalChecks::foreignTensors));
  }

  private static void memoryLimit(Context c) {
    Backend k = c.open(options -> options.withMaxBytes(4096));
    Expect expect = c.expect("constant").with("under a limit of 4096 bytes");
    try (Tensor held = sample(k)) {
      expect
          .with("one element too many")
          .refused(MemoryLimitException.class, () -> k.constant(0, Shape.of(1019)), "4096");
      expect
          .with("8 GB")
          .refused(
              MemoryLimitException.class, () -> k.constant(0, Shape.of(Integer.MAX_VALUE)), "4096");
      expect.equal("live bytes after the refusals", 24, k.liveBytes());
      expect.with("up to the limit").succeeds(() -> k.constant(0, Shape.of(1018)).close());
      try (Tensor unused = k.constant(0, Shape.of(1018))) {
        c.expect("random")
            .with("at the limit")
            .refused(MemoryLimitException.class, () -> k.randomNormal(MATRIX, 0, 1, SEED));
        c.expect("tensor")
            .with("at the limit")
            .refused(MemoryLimitException.class, () -> sample(k));
        requireOpen(c.expect("reshape").with("at the limit"), held.reshape(MATRIX));
      }
    }
    requireOpen(c.expect("tensor").with("after memory was freed"), sample(k));
  }

  /** An engine that copies a variable's value is asked for the copy before the limit refuses it. */
  private static void variableAtLimit(Context c) {
    Backend k = c.open(options -> options.withMaxBytes(4096));
    Engine<Object> engine = Context.engineOf(k);
    Expect expect = c.expect("createVariable").with("at the limit");
    try (Tensor all = k.constant(1, Shape.of(1024))) {
      long before = c.liveAllocations(engine);
      try {
        k.createVariable(all).close();
      } catch (RuntimeException refusal) {
        expect.that(
            refusal instanceof MemoryLimitException,
            "expected success or MemoryLimitException, actual %s",
            refusal);
      }
      expect.equal("the engine's live allocations", before, c.liveAllocations(engine));
    }
  }

  private static void elementLimit(Context c) {
    Backend k = c.backend();
    for (Shape shape :
        List.of(Shape.of(1L << 31), Shape.of(1 << 16, 1 << 16), Shape.of(1L << 62))) {
      bad(c, "constant of " + shape, () -> k.constant(0, shape), shape.toString());
      bad(c, "random of " + shape, () -> k.randomUniform(shape, 0, 1, SEED), shape.toString());
      bad(
          c,
          "tensorFrom of " + shape,
          () -> k.tensorFrom(shape, FLOAT32, sink -> {}),
          shape.toString());
    }
  }

  private static void shapesAndLengths(Context c) {
    Backend k = c.backend();
    bad(c, "a negative dimension", () -> k.constant(0, Shape.of(2, -3)), "-3");
    bad(c, "an overflowing shape", () -> k.constant(0, Shape.of(1L << 32, 1L << 32)), "overflow");
    bad(c, "rank 9", () -> k.constant(0, Shape.of(1, 1, 1, 1, 1, 1, 1, 1, 1)), "rank 9");
    for (DType dtype : k.dtypes()) {
      for (int length : new int[] {0, 5, 11}) {
        bad(
            c,
            length + " values of " + dtype + " for [10]",
            () -> Samples.counting(dtype, length, 1).upload(k, Shape.of(10)),
            "" + length,
            "10");
      }
    }
    bad(
        c,
        "a variable of 5 values for [10]",
        () -> k.createVariable(new float[5], Shape.of(10)),
        "5",
        "10");
    bad(c, "a permutation of -1", () -> k.permutation(-1, SEED), "-1");
  }

  private static void buffers(Context c) {
    Backend k = c.backend();
    Tensor tensor = sample(k);
    bad(c, "tensor of a short buffer", () -> k.tensor(FloatBuffer.allocate(5), MATRIX), "5");
    bad(c, "tensor of characters", () -> k.tensor(CharBuffer.allocate(6), MATRIX), "buffer");
    bad(c, "read into a short buffer", () -> tensor.read(FloatBuffer.allocate(5)), "5");
    bad(c, "read into another type of buffer", () -> tensor.read(IntBuffer.allocate(6)), "buffer");
    bad(
        c,
        "read into a read-only buffer",
        () -> tensor.read(FloatBuffer.allocate(6).asReadOnlyBuffer()),
        "read-only");
    for (long offset : new long[] {-1, 5, 1L << 32, Long.MAX_VALUE}) {
      bad(
          c,
          "read of 2 at offset " + offset,
          () -> tensor.read(offset, FloatBuffer.allocate(2)),
          "" + offset);
    }
    bad(
        c,
        "tensorFrom of too few",
        () -> k.tensorFrom(MATRIX, FLOAT32, sink -> sink.put(FloatBuffer.allocate(5))),
        "5");
    bad(
        c,
        "tensorFrom of too many",
        () -> k.tensorFrom(MATRIX, FLOAT32, sink -> sink.put(FloatBuffer.allocate(7))),
        "7");
    bad(
        c,
        "tensorFrom of another type",
        () -> k.tensorFrom(MATRIX, FLOAT32, sink -> sink.put(IntBuffer.allocate(6))),
        "buffer");
    refuse(
        c,
        "tensorFrom whose producer throws",
        UncheckedIOException.class,
        () ->
            k.tensorFrom(
                MATRIX,
                FLOAT32,
                sink -> {
                  throw new UncheckedIOException(new IOException("the producer's own"));
                }),
        "the producer's own");

    List<ElementSink> escaped = new ArrayList<>();
    k.tensorFrom(
            MATRIX,
            FLOAT32,
            sink -> {
              sink.put(FloatBuffer.allocate(6));
              escaped.add(sink);
            })
        .close();
    refuse(
        c,
        "put after tensorFrom returned",
        IllegalStateException.class,
        () -> escaped.get(0).put(FloatBuffer.allocate(1)));
  }

  /** This bad input shows only after the engine has allocated, and written some or nothing. */
  private static void stoppedProducer(Context c) {
    long before = c.liveAllocations(c.engine());
    for (int count : new int[] {0, 5}) {
      String what = "tensorFrom of " + count + " elements for " + MATRIX;
      bad(
          c,
          what,
          () ->
              c.backend()
                  .tensorFrom(MATRIX, FLOAT32, sink -> sink.put(FloatBuffer.allocate(count))));
      c.expect(what).equal("the engine's live allocations", before, c.liveAllocations(c.engine()));
    }
  }

  private static void distributions(Context c) {
    Backend k = c.backend();
    double nan = Double.NaN;
    bad(c, "uniform with min above max", () -> k.randomUniform(MATRIX, 2, 1, SEED), "min", "2.0");
    bad(c, "uniform with a NaN min", () -> k.randomUniform(MATRIX, nan, 1, SEED), "min", "NaN");
    bad(c, "uniform with a NaN max", () -> k.randomUniform(MATRIX, 0, nan, SEED), "max", "NaN");
    bad(c, "uniform past float32", () -> k.randomUniform(MATRIX, 0, 1e39, SEED), "float32");
    bad(c, "normal with a NaN mean", () -> k.randomNormal(MATRIX, nan, 1, SEED), "mean", "NaN");
    bad(c, "normal with a NaN stddev", () -> k.randomNormal(MATRIX, 0, nan, SEED), "stddev", "NaN");
    bad(
        c,
        "normal with a negative stddev",
        () -> k.randomNormal(MATRIX, 0, -1, SEED),
        "stddev",
        "-1");
    for (double p : new double[] {-0.1, 1.1, nan}) {
      bad(c, "Bernoulli with p = " + p, () -> k.randomBernoulli(MATRIX, p, SEED), "" + p);
    }
    bad(
        c,
        "truncated normal far in the tail",
        () -> k.random(Distribution.truncatedNormal(0, 1, 40, 41), MATRIX, FLOAT32, SEED),
        "40");
    bad(
        c,
        "integers as float32",
        () -> k.random(Distribution.integers(0, 5), MATRIX, FLOAT32, SEED),
        "float32");
    k.dtypes().stream()
        .filter(dtype -> !dtype.isFloat())
        .forEach(
            dtype ->
                bad(
                    c,
                    "normal as " + dtype,
                    () -> k.random(Distribution.normal(0, 1), MATRIX, dtype, SEED),
                    dtype.toString()));
    if (k.dtypes().contains(DType.INT32)) {
      bad(
          c,
          "integers past int32",
          () -> k.random(Distribution.integers(0, 1L << 32), MATRIX, DType.INT32, SEED),
          "int32");
    }
    for (Region region :
        List.of(Region.of(new long[] {1, 0}, new long[] {2, 3}), Region.all(Shape.of(6)))) {
      bad(
          c,
          "random of " + region,
          () -> k.random(Distribution.uniform(0, 1), MATRIX, FLOAT32, SEED, region),
          "region");
    }
  }

  @SuppressWarnings("NullAway") // Passing null is the point.
  private static void nulls(Context c) {
    Backend k = c.backend();
    Tensor tensor = sample(k);
    Distribution uniform = Distribution.uniform(0, 1);
    absent(c, "tensor", "data", () -> k.tensor((float[]) null, MATRIX));
    absent(c, "tensor", "data", () -> k.tensor((Buffer) null, MATRIX));
    absent(c, "tensor", "shape", () -> k.tensor(new float[6], null));
    absent(c, "tensor", "layout", () -> k.tensor(new float[6], MATRIX, null));
    absent(c, "tensorFrom", "producer", () -> k.tensorFrom(MATRIX, FLOAT32, null));
    absent(c, "constant", "shape", () -> k.constant(0, null));
    absent(c, "constant", "dtype", () -> k.constant(0, MATRIX, null));
    absent(c, "range", "dtype", () -> k.range(0, 5, 1, null));
    absent(c, "random", "distribution", () -> k.random(null, MATRIX, FLOAT32, SEED));
    absent(c, "random", "shape", () -> k.random(uniform, null, FLOAT32, SEED));
    absent(c, "random", "dtype", () -> k.random(uniform, MATRIX, null, SEED));
    absent(c, "random", "seed", () -> k.random(uniform, MATRIX, FLOAT32, null));
    absent(c, "random", "region", () -> k.random(uniform, MATRIX, FLOAT32, SEED, null));
    absent(c, "permutation", "seed", () -> k.permutation(3, null));
    absent(c, "reshape", "x", () -> k.reshape(null, 6));
    absent(c, "reshape", "dims", () -> tensor.reshape((long[]) null));
    absent(c, "createVariable", "value", () -> k.createVariable(null));
    absent(c, "read", "target", () -> tensor.read(null));
    absent(c, "toFloatArray", "layout", () -> tensor.toFloatArray(null));
    absent(c, "copyTo", "backend", () -> tensor.copyTo(null));
  }

  private static void foreignTensors(Context c) {
    Backend k = c.backend();
    Tensor own = sample(k);
    Tensor foreign = sample(c.open(options -> options));
    bad(c, "reshape of another backend's tensor", () -> k.reshape(foreign, 6), "backend");
    bad(
        c,
        "createVariable of another backend's tensor",
        () -> k.createVariable(foreign),
        "backend");
    bad(c, "add of another backend's tensor", () -> own.add(foreign), "backend");
  }

  private static void bad(Context c, String what, Runnable call, String... words) {
    refuse(c, what, IllegalArgumentException.class, call, words);
  }

  private static void absent(Context c, String operation, String argument, Runnable call) {
    refuse(
        c,
        operation + " with a null " + argument,
        NullPointerException.class,
        call,
        argument + " is null");
  }

  /** The scope around a check would hide a tensor that a failed call leaves behind. */
  private static void refuse(
      Context c,
      String what,
      Class<? extends RuntimeException> type,
      Runnable call,
      String... words) {
    Backend k = c.backend();
    long tensors = k.liveTensors();
    long bytes = k.liveBytes();
    Expect expect = c.expect(what);
    expect.refused(type, call, words);
    expect.that(
        k.liveTensors() <= tensors, "live tensors grew from %d to %d", tensors, k.liveTensors());
    expect.that(k.liveBytes() <= bytes, "live bytes grew from %d to %d", bytes, k.liveBytes());
  }
}
