package org.isotensor.cli;

import java.io.IOException;
import org.isotensor.ConvolutionOptions;
import org.isotensor.Window;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConvolutionVectorsTest {
  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesPyTorch(String engine) throws IOException {
    ConvolutionOptions plain = ConvolutionOptions.defaults();
    ConvolutionOptions padded = plain.withPadding(1);
    ConvolutionOptions wide = plain.withStride(2).withPadding(3).withDilation(2);
    ConvolutionOptions same = plain.withPaddingBefore(0, 1).withPaddingAfter(1, 2);
    ConvolutionOptions volume =
        plain.withStride(1, 2, 1).withPadding(1, 0, 1).withDilation(2, 1, 1).withGroups(2);
    ConvolutionOptions transposed =
        plain
            .withStride(3, 2)
            .withPadding(1, 0)
            .withOutputPadding(2, 1)
            .withDilation(1, 2)
            .withGroups(2);
    Window window = Window.of(3, 2).stride(2, 1).padding(1, 2).dilation(1, 2);
    new PyTorchVectors("convolution")
        .add("conv1d", x -> x.get(0).conv1d(x.get(1), x.get(2), wide))
        .add("causal", x -> x.get(0).conv1d(x.get(1), plain.withPaddingBefore(3).withGroups(3)))
        .add("window", x -> x.get(0).conv2d(x.get(1), window))
        .add("groups", x -> x.get(0).conv2d(x.get(1), x.get(2), padded.withGroups(2)))
        .add("depthwise", x -> x.get(0).conv2d(x.get(1), padded.withStride(2).withGroups(3)))
        .add("pointwise", x -> x.get(0).conv2d(x.get(1), x.get(2), plain))
        .add("same", x -> x.get(0).conv2d(x.get(1), same))
        .add("conv3d", x -> x.get(0).conv3d(x.get(1), x.get(2), volume))
        .add("doubling", x -> x.get(0).convTranspose2d(x.get(1), plain.withStride(2)))
        .add("transposed", x -> x.get(0).convTranspose2d(x.get(1), x.get(2), transposed))
        .check(engine);
  }
}
