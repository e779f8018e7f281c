package org.isotensor.cli;

import java.io.IOException;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.GridIndexing;
import org.isotensor.PadMode;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArrangementVectorsTest {
  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesNumPyAndPyTorch(String engine) throws IOException {
    PyTorchVectors vectors =
        new PyTorchVectors("arrangement")
            .add("eye", x -> x.get(0).add(k(x).eye(3, 5, -1, x.get(0).dtype())))
            .add("linspace", x -> x.get(0).add(k(x).linspace(2.5, -0.1, 12, x.get(0).dtype())))
            .add("broadcastTogether", x -> k(x).stack(k(x).broadcastTogether(x), 0))
            .add("tril", x -> x.get(0).tril(-1))
            .add("triu", x -> x.get(0).triu(2))
            .add("swapAxes", x -> x.get(0).swapAxes(0, -1))
            .add("moveAxis", x -> x.get(0).moveAxis(new int[] {0, -1}, new int[] {2, 1}))
            .add("unstack", x -> x.get(0).unstack(1).get(2).mul(x.get(0).unstack(1).get(0)))
            .add("roll", x -> x.get(0).roll(-7, 1).roll(1, 2))
            .add("repeat", x -> x.get(0).repeat(3, 1))
            .add("repeat by counts", x -> x.get(0).repeat(x.get(1), -1));
    for (GridIndexing indexing : GridIndexing.values()) {
      vectors = vectors.add(indexing.name(), x -> k(x).stack(k(x).meshgrid(x, indexing), 0));
    }
    for (PadMode mode : PadMode.values()) {
      vectors =
          vectors
              .add(mode.name(), x -> x.get(0).pad(widths(0, 0, 1, 2), widths(0, 0, 2, 1), mode))
              .add(mode + ", long", x -> x.get(0).pad(widths(1, 2, 9), widths(1, 3, 1), mode));
    }
    vectors.check(engine);
  }

  private static Backend k(List<Tensor> inputs) {
    return inputs.get(0).backend();
  }

  private static long[] widths(long... counts) {
    return counts;
  }
}
