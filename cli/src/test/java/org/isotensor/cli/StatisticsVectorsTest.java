package org.isotensor.cli;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.isotensor.Scan;
import org.isotensor.Side;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StatisticsVectorsTest {
  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesPyTorch(String engine) throws IOException {
    PyTorchVectors vectors =
        new PyTorchVectors("statistics_and_sorts")
            .add("prod", x -> x.get(0).prod(1))
            .add("prod of all", x -> x.get(0).prod())
            .add("cumprod", x -> x.get(0).cumprod(1))
            .add("cumprod, reversed", x -> x.get(0).cumprod(1, Scan.REVERSED))
            .add("cumsum, exclusive", x -> x.get(0).cumsum(1, Scan.EXCLUSIVE))
            .add("diff", x -> x.get(0).diff(1, 2))
            .add("variance", x -> x.get(0).variance(0, 2))
            .add("variance of a sample", x -> x.get(0).varianceKeepDims(new int[] {1}, 1))
            .add("std", x -> x.get(0).std())
            .add("std of a sample", x -> x.get(0).std(new int[] {0, 1}, 1))
            .add("logSumExp", x -> x.get(0).logSumExp(1))
            .add("norm at 0", x -> x.get(0).norm())
            .add("sort", x -> x.get(0).sort(1))
            .add("sortDescending", x -> x.get(0).sortDescending(1))
            .add("argsortDescending", counted(x -> x.get(0).argsortDescending(1)))
            .add("all", counted(x -> x.get(0).all(0)))
            .add("any", counted(x -> x.get(0).any(0)))
            .add("countNonzero", counted(x -> x.get(0).countNonzero(1)))
            .add("nonzero", counted(x -> x.get(0).backend().stack(x.get(0).nonzero(), 1)))
            .add("isIn", counted(x -> x.get(0).isIn(x.get(1))))
            .add("searchSorted left", counted(x -> x.get(0).searchSorted(x.get(1))))
            .add("searchSorted right", counted(x -> x.get(0).searchSorted(x.get(1), Side.RIGHT)))
            .add("unique values", counted(x -> x.get(0).unique().values()))
            .add("unique inverse", counted(x -> x.get(0).unique().inverse()))
            .add("unique counts", counted(x -> x.get(0).unique().counts()));
    for (double order : new double[] {1, 1.5, 2, 3, Double.POSITIVE_INFINITY}) {
      vectors = vectors.add("norm " + order, x -> x.get(0).norm(order, 1));
    }
    vectors.check(engine);
  }

  /** Integers have no gradient, so they scale an extra operand of ones. */
  private static Function<List<Tensor>, Tensor> counted(Function<List<Tensor>, Tensor> function) {
    return x -> {
      Tensor ones = x.get(x.size() - 1);
      return function.apply(x).cast(ones.dtype()).mul(ones);
    };
  }
}
