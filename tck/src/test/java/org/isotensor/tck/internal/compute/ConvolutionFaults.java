package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.Fault.fault;
import static org.isotensor.tck.WrongKernel.kernel;

import java.util.List;
import java.util.function.ToIntFunction;
import org.isotensor.ConvolutionOptions;
import org.isotensor.Tensor;
import org.isotensor.spi.ConvolutionGeometry;
import org.isotensor.spi.WindowAxis;
import org.isotensor.tck.Fault;
import org.isotensor.tck.WrongKernel;
import org.isotensor.tck.WrongKernel.Call;

/** Engines that get convolution wrong. */
public final class ConvolutionFaults {
  private ConvolutionFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "18.2",
            "padding at the wrong ends",
            kernel(
                "convolution",
                FLOAT32,
                c ->
                    convolve(
                        c.x(),
                        c.y(),
                        options(c)
                            .withPaddingBefore(each(c, WindowAxis::after))
                            .withPaddingAfter(each(c, WindowAxis::before)))),
            "conv1d",
            "expected 10.0",
            "actual 21.0"),
        fault(
            "18.3",
            "transposed convolution that flips its kernel",
            kernel(
                "convolutionInputGradient",
                FLOAT32,
                c -> gradient(c, 0, zeros(c), c.y().flip(-1), c.x())),
            "convTranspose2d",
            "expected 1.0",
            "actual 100.0"),
        fault(
            "18.4",
            "kernel gradient that is a mean over the batch",
            kernel(
                "convolutionKernelGradient",
                FLOAT32,
                c -> gradient(c, 1, c.x(), zeros(c), c.y()).div(c.x().shape().dim(0))),
            "gradient",
            "expected 3010.0",
            "actual 1505.0"));
  }

  private static Tensor zeros(Call c) {
    return c.x().backend().constant(0, c.result());
  }

  private static Tensor gradient(Call c, int operand, Tensor images, Tensor kernel, Tensor maps) {
    return WrongKernel.gradients(
            t -> convolve(t.get(0), t.get(1), options(c)), List.of(images, kernel), maps)
        .get(operand);
  }

  private static Tensor convolve(Tensor images, Tensor kernel, ConvolutionOptions options) {
    return images.shape().rank() == 4
        ? images.conv2d(kernel, options)
        : images.conv3d(kernel, options);
  }

  private static ConvolutionOptions options(Call c) {
    return ConvolutionOptions.defaults()
        .withGroups(c.argument(ConvolutionGeometry.class).groups())
        .withStride(each(c, WindowAxis::stride))
        .withDilation(each(c, WindowAxis::dilation))
        .withPaddingBefore(each(c, WindowAxis::before))
        .withPaddingAfter(each(c, WindowAxis::after));
  }

  private static int[] each(Call c, ToIntFunction<WindowAxis> value) {
    return c.argument(ConvolutionGeometry.class).axes().stream().mapToInt(value).toArray();
  }
}
