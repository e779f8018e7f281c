package org.isotensor.internal.host;

import java.util.List;
import org.isotensor.Interpolation;
import org.isotensor.PoolingOptions;
import org.isotensor.Tensor;

/** The part of {@link KernelDigests} for pooling and resizing. */
final class PoolingDigests {
  private PoolingDigests() {}

  static void note(KernelDigests d) {
    Tensor images = d.withTraps(2, 20, 17, 19).relu();
    for (PoolingOptions options :
        List.of(
            PoolingOptions.of(2, 2).withCeilMode(true),
            PoolingOptions.of(3, 3).withStride(2).withPadding(1),
            PoolingOptions.of(4, 5).withStride(3).withPaddingAfter(2))) {
      d.noteWithGradients("maxPool", x -> x.get(0).maxPool(options), images);
      d.noteWithGradients("avgPool", x -> x.get(0).avgPool(options), images);
    }
    for (Interpolation how : Interpolation.values()) {
      d.noteWithGradients("resize " + how, x -> x.get(0).resize(7, 30, how), images);
    }
    d.noteWithGradients("global mean", x -> x.get(0).adaptiveAvgPool2d(1, 1), d.spread(9, 9, 3, 3));
  }
}
