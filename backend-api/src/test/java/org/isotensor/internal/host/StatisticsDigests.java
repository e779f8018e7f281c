package org.isotensor.internal.host;

import java.util.List;
import org.isotensor.Tensor;

/** The part of {@link KernelDigests} for the statistics and running products. */
final class StatisticsDigests {
  private StatisticsDigests() {}

  static void note(KernelDigests d) {
    for (Tensor lanes : List.of(d.spread(9, 700, 1), d.withTraps(2, 5, 600))) {
      Tensor factors = lanes.mul(0.01).add(1);
      d.noteWithGradients("prod", x -> x.get(0).prod(1), factors);
      d.noteWithGradients("cumprod", x -> x.get(0).cumprod(1), factors);
      d.noteWithGradients("std", x -> x.get(0).std(1), lanes);
      d.note("variance", () -> lanes.variance(1));
      d.note("norms", () -> lanes.norm(2, 1).add(lanes.norm(2.5, 1)));
      d.note("logSumExp", () -> lanes.logSumExp(1));
    }
  }
}
