package org.isotensor.tck.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Sampler;
import org.isotensor.Tensor;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** What a running check works with. Every backend that it opens is closed after the check. */
public final class Context implements AutoCloseable {
  private static final int MAX_WAITS = 1000;

  private final Subject subject;
  private final String rule;
  private final Backend backend;
  private final OptionalLong allocationsAtStart;
  private final List<Backend> others = new ArrayList<>();

  Context(Subject subject, String rule) {
    this.subject = subject;
    this.rule = rule;
    this.backend = subject.open();
    this.allocationsAtStart = subject.hooks().liveAllocations(engine());
  }

  /** Returns a backend's engine, with its handles as plain objects. */
  @SuppressWarnings("unchecked") // Only its own handles are ever passed back to it.
  public static Engine<Object> engineOf(Backend backend) {
    return backend.unwrap(Engine.class);
  }

  /** Returns the check's own backend. A scope is open on it; variables and tapes need closing. */
  public Backend backend() {
    return backend;
  }

  /** Returns the engine of {@link #backend}, to call the SPI directly. */
  public Engine<Object> engine() {
    return engineOf(backend);
  }

  /** Returns the provider under test. */
  public BackendProvider provider() {
    return subject.provider();
  }

  /** Returns the options that {@link #backend} was opened with. */
  public BackendOptions options() {
    return subject.options();
  }

  /** Opens one more backend on a new engine, with changed options and no scope. */
  public Backend open(UnaryOperator<BackendOptions> change) {
    return closeLater(Backends.open(provider(), change.apply(options())));
  }

  /** Opens one more backend, in reproducible mode. */
  public Backend openReproducible() {
    return open(options -> options.withReproducible(true).withSampler(Sampler.SHARED));
  }

  /** Opens one more backend, which uses only the engine's six required methods: all defaults. */
  public Backend openWithoutOverrides() {
    return closeLater(Backends.open(new WithoutOverrides(provider()), options()));
  }

  /** Starts to state what an operation must do. */
  public Expect expect(String operation) {
    return new Expect(rule, operation);
  }

  /** Reads an element by the engine's own indexing. Needs {@link Feature#ELEMENT_HOOK}. */
  public Number elementAt(Tensor tensor, long[] index) {
    Engine<Object> engine = engineOf(tensor.backend());
    Number element =
        tensor.withHandle(Object.class, handle -> subject.hooks().elementAt(engine, handle, index));
    if (element == null) {
      throw expect("elementAt").shape(tensor.shape()).violation("no answer for " + tensor.dtype());
    }
    return element;
  }

  /** Counts an engine's allocations. Needs {@link Feature#ALLOCATION_HOOK}. */
  public long liveAllocations(Engine<Object> engine) {
    return subject
        .hooks()
        .liveAllocations(engine)
        .orElseThrow(() -> expect("liveAllocations").violation("no answer"));
  }

  /** Counts the allocations of this check's engine, if a hook tells. */
  public long liveAllocationsOrZero() {
    return subject.hooks().liveAllocations(engine()).orElse(0);
  }

  void requireNoLeak(String check) {
    Expect after = new Expect(Subject.LEAK_RULE, check + " leaks");
    after.equal("live tensors", 0, backend.liveTensors());
    // A tensor that the check dropped may be half-way through its release in the background.
    for (int wait = 0; wait < MAX_WAITS && backend.liveBytes() > 0; wait++) {
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
    after.equal("live bytes", 0, backend.liveBytes());
    if (allocationsAtStart.isPresent()) {
      after.equal(
          "the engine's live allocations",
          allocationsAtStart.getAsLong(),
          liveAllocations(engine()));
    }
  }

  @Override
  public void close() {
    try (backend) {
      others.forEach(Backend::close);
    }
  }

  private synchronized Backend closeLater(Backend other) {
    others.add(other);
    return other;
  }
}
