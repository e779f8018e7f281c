package org.isotensor.tck.internal.coverage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Threads;
import org.isotensor.tck.internal.compute.Op;
import org.isotensor.tck.internal.compute.reference.Expected;

/** The situation in which threads are in one kernel at once, each with operands of its own. */
final class Crowd {
  private static final int THREADS = 4;
  private static final int CALLS_IN_A_ROW = 3;

  private record Turn(Trial trial, Expected expected) {}

  private Crowd() {}

  static void check(Context c, List<Variant> variants, RandomGenerator random) {
    List<List<Turn>> plans = new ArrayList<>();
    for (int thread = 0; thread < THREADS; thread++) {
      plans.add(plan(variants, thread, random));
    }
    Phaser together = new Phaser(THREADS);
    Threads.run(
        c.expect("operations"),
        THREADS,
        thread -> {
          try {
            plans.get(thread).forEach(turn -> take(c, turn, together));
          } finally {
            together.arriveAndDeregister();
          }
        });
  }

  /** All threads go through the same variants and sizes in step, and then out of step. */
  private static List<Turn> plan(List<Variant> variants, int thread, RandomGenerator random) {
    Variant first = variants.get(0);
    List<Turn> inStep =
        Stream.concat(
                Stream.of(first.trial(first.form().large().get(0), Filling.ORDINARY, random)),
                variants.stream().map(v -> v.trial(v.form().square(), Filling.ORDINARY, random)))
            .map(trial -> new Turn(trial, trial.expected()))
            .toList();
    List<Turn> outOfStep = new ArrayList<>(inStep);
    Collections.rotate(outOfStep, thread * Math.max(1, inStep.size() / THREADS));
    return Stream.concat(inStep.stream(), outOfStep.stream()).toList();
  }

  /** Nothing but the calls comes after the barrier, so that they overlap. */
  private static void take(Context c, Turn turn, Phaser together) {
    Trial trial = turn.trial();
    Op op = trial.op();
    Expect expect = trial.expect(c).with("on " + THREADS + " threads with different operands");
    try (Scope unused = c.backend().scope()) {
      List<Tensor> operands = trial.upload(c.backend());
      together.arriveAndAwaitAdvance();
      Stream.generate(() -> op.result(expect, operands))
          .limit(CALLS_IN_A_ROW)
          .toList()
          .forEach(result -> trial.require(expect, turn.expected(), result));
    }
  }
}
