package org.isotensor.tck.internal.compute;

import java.util.List;
import org.isotensor.ConvolutionOptions;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Convolutions;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.jspecify.annotations.Nullable;

/** The convolutions, each paired with its reference. A third operand is the bias. */
public final class ConvolutionOps {
  private ConvolutionOps() {}

  /** Returns {@code conv1d}, {@code conv2d} or {@code conv3d}. */
  public static Op conv(int axes, ConvolutionOptions options) {
    return new Op(
            "conv" + axes + "d",
            "",
            t -> t.size() == 2 ? plain(axes, t, options) : biased(axes, t, options),
            d -> Convolutions.convolve(d.get(0), d.get(1), bias(d), options))
        .given(options);
  }

  public static Op convTranspose2d(ConvolutionOptions options) {
    return new Op(
            "convTranspose2d",
            "",
            t ->
                t.size() == 2
                    ? t.get(0).convTranspose2d(t.get(1), options)
                    : t.get(0).convTranspose2d(t.get(1), t.get(2), options),
            d -> Convolutions.transpose(d.get(0), d.get(1), bias(d), options))
        .given(options);
  }

  /** Takes the images, the kernel and the gradient of the maps. */
  public static Op inputGradient(int axes, ConvolutionOptions options) {
    return LayerOps.gradient(
        conv(axes, options),
        0,
        d -> Convolutions.inputGradient(d.get(2), d.get(1), d.get(0).dims(), options));
  }

  /** Takes the images, the kernel and the gradient of the maps. */
  public static Op kernelGradient(int axes, ConvolutionOptions options) {
    return LayerOps.gradient(
        conv(axes, options),
        1,
        d -> Convolutions.kernelGradient(d.get(0), d.get(2), d.get(1).dims(), options));
  }

  private static Tensor plain(int axes, List<Tensor> t, ConvolutionOptions options) {
    return switch (axes) {
      case 1 -> t.get(0).conv1d(t.get(1), options);
      case 2 -> t.get(0).conv2d(t.get(1), options);
      default -> t.get(0).conv3d(t.get(1), options);
    };
  }

  private static Tensor biased(int axes, List<Tensor> t, ConvolutionOptions options) {
    return switch (axes) {
      case 1 -> t.get(0).conv1d(t.get(1), t.get(2), options);
      case 2 -> t.get(0).conv2d(t.get(1), t.get(2), options);
      default -> t.get(0).conv3d(t.get(1), t.get(2), options);
    };
  }

  private static @Nullable Dense bias(List<Dense> operands) {
    return operands.size() == 2 ? null : operands.get(2);
  }
}
