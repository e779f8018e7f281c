package org.isotensor.tck.internal.compute;

import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Threads;

/** Section 15: the memory and threads of tapes, and the gradients that variables hold. */
final class TapeLifetimeChecks {
  private static final int THREADS = 4;
  private static final int STEPS = 10;

  private TapeLifetimeChecks() {}

  static Stream<Check> checks() {
    return Stream.of(
        TapeRun.check(
            "15.6", "a tape outlives scopes and closed tensors", TapeLifetimeChecks::keeps),
        TapeRun.check("15.6", "a closed tape", TapeLifetimeChecks::closed),
        Check.of("15.6", "training steps hold the same memory", TapeLifetimeChecks::steps),
        TapeRun.check("15.7", "tapes on several threads", TapeLifetimeChecks::threads),
        Check.of("15.8", "variables accumulate and reset", TapeLifetimeChecks::accumulates));
  }

  private static void keeps(TapeRun t) {
    Tensor loss;
    try (Scope inner = t.k().scope()) {
      Tensor w = t.vector(4, 5, 6);
      Tensor square = t.x().square();
      loss = inner.keep(square.mul(w).mul(t.x()).sum());
      square.close();
    }
    t.vector(9, 9, 9).square();
    t.require(
        "gradient after its intermediates closed", t.tape().gradient(loss, t.x()), 12, 60, 162);
  }

  private static void closed(TapeRun t) {
    Tensor loss = t.x().square().square().sum();
    Tensor gradient = t.tape().gradient(loss, t.x());
    t.tape().close();
    t.tape().close();
    t.require("gradient after its tape closed", gradient, 4, 32, 108);
    Class<IllegalStateException> closed = IllegalStateException.class;
    t.refused("gradient on a closed tape", closed, () -> t.tape().gradient(loss, t.x()));
    t.refused("watch on a closed tape", closed, () -> t.tape().watch(t.x()));
    try (Tape next = t.k().tape()) {
      t.refused(
          "gradient for a source of an earlier tape",
          IllegalArgumentException.class,
          () -> next.gradient(loss, t.x()));
    }
  }

  private static void steps(Context c) {
    try (Variable v = c.backend().createVariable(new float[] {1, 2, 3}, Shape.of(3))) {
      Holdings before = Holdings.of(c);
      for (int step = 0; step < STEPS; step++) {
        TapeRun.run(
            c,
            t -> {
              t.tape().backward(v.value().mul(t.x()).softmax(0).square().sum());
              v.assign(v.value().sub(v.gradient()));
              v.resetGradient();
            });
        c.expect("tape").with("step " + step).equal("what is held", before, Holdings.of(c));
      }
    }
  }

  private static void threads(TapeRun main) {
    Tensor[] elsewhere = new Tensor[1];
    Expect expect = main.context().expect("tape of another thread");
    Threads.run(
        expect,
        1,
        unused -> {
          elsewhere[0] = main.x().square();
          expect.refused(IllegalStateException.class, () -> main.tape().watch(main.x()));
        });
    try (Tensor constant = elsewhere[0];
        Variable shared = main.k().createVariable(main.vector(0, 0, 0))) {
      Threads.run(expect, THREADS, number -> train(main, shared, number + 1));
      double total = STEPS * THREADS * (THREADS + 1) / 2.0;
      main.require(
          "gradient accumulated by all threads", shared.gradient(), total, 2 * total, 3 * total);
      main.requireGradient("past another thread's work", main.x().mul(constant), 1, 4, 9);
    }
  }

  /** Watches the very tensor that the main thread's tape and all the others watch. */
  private static void train(TapeRun main, Variable shared, int factor) {
    for (int step = 0; step < STEPS; step++) {
      TapeRun.run(
          main.context(),
          own -> {
            own.tape().watch(main.x());
            Tensor loss = shared.value().add(1).mul(main.x()).mul(factor).sum();
            own.require(
                "gradient on a thread",
                own.tape().gradient(loss, main.x()),
                factor,
                factor,
                factor);
            own.tape().backward(loss);
          });
    }
  }

  private static void accumulates(Context c) {
    Backend k = c.backend();
    Expect memory = c.expect("Variable.gradient");
    try (Variable v = k.createVariable(new float[] {4, 5, 6}, Shape.of(3))) {
      long value = 3L * Float.BYTES;
      TapeRun.run(c, t -> t.require("gradient before first use", v.gradient(), 0, 0, 0));
      memory.equal("live bytes before first use", value, k.liveBytes());
      TapeRun.run(c, t -> accumulate(t, v));
      memory.equal("live bytes with a gradient", 2 * value, k.liveBytes());
      v.resetGradient();
      memory.equal("live bytes after a reset", value, k.liveBytes());
      TapeRun.run(c, t -> t.require("gradient after a reset", v.gradient(), 0, 0, 0));
      TapeRun.run(c, t -> v.accumulateGradient(t.x()));
      v.setTrainable(false);
      memory.equal("live bytes when frozen", value, k.liveBytes());
      memory.with("frozen").refused(IllegalStateException.class, v::gradient);
    }
  }

  private static void accumulate(TapeRun t, Variable v) {
    Tensor loss = v.value().mul(t.x()).sum();
    t.tape().gradient(loss, v).close();
    t.tape().backward(loss);
    Tensor earlier = v.gradient();
    t.tape().backward(loss);
    v.accumulateGradient(t.vector(10, 10, 10));
    t.refused(
        "accumulateGradient of another shape",
        IllegalArgumentException.class,
        () -> v.accumulateGradient(t.vector(1)));
    t.require("accumulated gradient", v.gradient(), 12, 14, 16);
    t.require("gradient read earlier", earlier, 1, 2, 3);
  }
}
