package org.isotensor.tck.internal.coverage;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.compute.ConvolutionOps.conv;
import static org.isotensor.tck.internal.compute.ConvolutionOps.convTranspose2d;
import static org.isotensor.tck.internal.compute.ConvolutionOps.kernelGradient;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.coverage.Row.row;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.ConvolutionOptions;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.Op;

/**
 * The rows of {@link KernelTable} for convolution. Every variant keeps the size of its images, and
 * none has the geometry of a window, which would be offered to {@code conv2d} first.
 */
final class ConvolutionRows {
  private static final List<DType> SINGLE = List.of(FLOAT32);

  /** {@code n} images of {@code c} channels of {@code h} by {@code w}, for {@code o} filters. */
  private static final Form BATCHES =
      Form.form(
          "nchwo",
          "2x3x6x8x3",
          "7x4x5x5x4",
          "14x1x30x31x6 14x1x3x1031x2",
          """
          1x1x8x8x1 2x8x8x8x8 1x16x16x16x16 16x256x2x2x16 2x16x3x3x272 2x67x5x7x33 161x4x16x16x2
          1x1x131x135x2
          """);

  /** The same with fewer sizes, most of which have the many channels of a depthwise layer. */
  private static final Form CHANNELS =
      Form.form(
          "nchwo",
          "2x3x6x8x3",
          "7x4x5x5x4",
          "7x17x9x10x1 14x7x1x1031x1",
          "1x15x4x4x1 2x16x19x17x1 16x210x2x2x1");

  private static final ConvolutionOptions LEADING =
      ConvolutionOptions.defaults().withPaddingBefore(2, 1).withPaddingAfter(0, 1);
  private static final ConvolutionOptions TRAILING =
      ConvolutionOptions.defaults().withPaddingBefore(1, 0).withPaddingAfter(1, 2);

  private ConvolutionRows() {}

  static List<Row> all() {
    return List.of(
        row(
            "convolution",
            variants("18.2", options -> conv(2, options), "oc33", List.of(), List.of())),
        row(
            "convolutionInputGradient",
            variants("18.3", options -> convTranspose2d(options), "co33", List.of(), List.of())),
        row(
            "convolutionKernelGradient",
            Coupling.PRODUCT.of(
                variants(
                    "18.4",
                    options -> kernelGradient(2, options),
                    "oc33",
                    List.of("nohw"),
                    List.of("nchw")))));
  }

  /** Gives two variants of one group and a depthwise one, each with any further operands. */
  private static List<Variant> variants(
      String rule,
      Function<ConvolutionOptions, Op> op,
      String kernel,
      List<String> further,
      List<String> furtherIfDepthwise) {
    Function<Size, Op> depthwise = s -> op.apply(LEADING.withGroups(s.length('c')));
    return Stream.of(
            BATCHES.of(rule, FLOATS, op.apply(LEADING), inputs(kernel, further)),
            CHANNELS.of(rule, SINGLE, op.apply(TRAILING), inputs(kernel, further)),
            CHANNELS.of(rule, SINGLE, depthwise, inputs("c133", furtherIfDepthwise)))
        .flatMap(List::stream)
        .toList();
  }

  private static Input[] inputs(String kernel, List<String> further) {
    return Stream.concat(Stream.of("nchw", kernel), further.stream())
        .map(Input::values)
        .toArray(Input[]::new);
  }
}
