package org.isotensor.cli;

import static org.isotensor.Interpolation.NEAREST;

import java.io.IOException;
import org.isotensor.Interpolation;
import org.isotensor.PoolingOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PoolingVectorsTest {
  private static final PoolingOptions HALVING =
      PoolingOptions.of(3, 3).withStride(2).withPadding(1);
  private static final PoolingOptions CEIL = HALVING.withCeilMode(true);
  private static final PoolingOptions UNEVEN =
      HALVING.withPaddingBefore(1, 0).withPaddingAfter(0, 2);
  private static final PoolingOptions BOXES =
      PoolingOptions.of(2, 3, 2).withStride(2, 2, 1).withPadding(0, 1, 1);

  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesPyTorch(String engine) throws IOException {
    PoolingOptions pairs = PoolingOptions.of(2).withCeilMode(true);
    PoolingOptions fours = PoolingOptions.of(4).withStride(3).withPadding(1).withCeilMode(true);
    PoolingOptions tall = PoolingOptions.of(3, 2).withStride(2).withPadding(1).withCeilMode(true);
    PyTorchVectors vectors =
        new PyTorchVectors("pooling")
            .add("maxPool 1d", x -> x.get(0).maxPool(pairs))
            .add("maxPool 2d", x -> x.get(0).maxPool(HALVING))
            .add("maxPool 2d, ceil", x -> x.get(0).maxPool(tall))
            .add("maxPool 2d, uneven", x -> x.get(0).maxPool(UNEVEN))
            .add("maxPool 3d", x -> x.get(0).maxPool(BOXES))
            .add("avgPool 1d", x -> x.get(0).avgPool(fours))
            .add("avgPool 2d", x -> x.get(0).avgPool(PoolingOptions.of(2, 2)))
            .add("avgPool 2d, ceil", x -> x.get(0).avgPool(CEIL))
            .add(
                "avgPool 2d, padding left out",
                x -> x.get(0).avgPool(CEIL.withPaddingCounted(false)))
            .add("avgPool 2d, uneven", x -> x.get(0).avgPool(UNEVEN))
            .add("avgPool 3d", x -> x.get(0).avgPool(BOXES))
            .add("adaptive", x -> x.get(0).adaptiveAvgPool2d(4, 9))
            .add("global", x -> x.get(0).adaptiveAvgPool2d(1, 1))
            .add("nearest in float32", x -> x.get(0).resize(1, 46, NEAREST));
    for (Interpolation how : Interpolation.values()) {
      vectors =
          vectors
              .add(how + " to 12x14", x -> x.get(0).resize(12, 14, how))
              .add(how + " to 4x10", x -> x.get(0).resize(4, 10, how));
    }
    vectors.check(engine);
  }
}
