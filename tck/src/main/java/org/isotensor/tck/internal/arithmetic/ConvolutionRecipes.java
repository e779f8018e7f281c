package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofOne;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.ConvolutionOptions;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.tck.internal.compute.ConvolutionOps;
import org.isotensor.tck.internal.compute.Op;
import org.isotensor.tck.internal.compute.reference.Dims;

/** The recipes of convolution and unfolding. A third operand is the bias. */
final class ConvolutionRecipes {
  private static final ConvolutionOptions PLAIN = ConvolutionOptions.defaults();
  private static final ConvolutionOptions PADDED = PLAIN.withPadding(1);
  private static final Window WINDOW = Window.of(3, 2).stride(1, 2).padding(1).dilation(1, 2);

  /** Says what {@link #WINDOW} does. */
  private static final ConvolutionOptions AS_WINDOW = PADDED.withStride(1, 2).withDilation(1, 2);

  private ConvolutionRecipes() {}

  static Stream<Recipe> all() {
    ConvolutionOptions uneven =
        PLAIN.withStride(2, 1).withDilation(1, 2).withPaddingBefore(0, 2).withPaddingAfter(1, 0);
    return Stream.of(
        conv(
            1,
            "causal, with a bias",
            PLAIN.withPaddingBefore(2),
            floats(Dims.of(2, 3, 9), Dims.of(4, 3, 3), Dims.of(4))),
        conv(1, "more than 1,024 positions", PADDED, floats(Dims.of(1, 1, 1100), Dims.of(2, 1, 3))),
        conv(1, "more than 256 taps", PLAIN, floats(Dims.of(1, 2, 265), Dims.of(2, 2, 260))),
        conv(2, "more than 256 terms", PADDED, floats(Dims.of(1, 30, 3, 3), Dims.of(3, 30, 3, 3))),
        conv(2, "more than 256 filters", PLAIN, floats(Dims.of(1, 1, 3, 3), Dims.of(260, 1, 2, 2))),
        conv(
            2,
            "chains across images, with a bias",
            PADDED,
            floats(Dims.of(6, 1, 7, 7), Dims.of(2, 1, 3, 3), Dims.of(2))),
        conv(
            2,
            "groups and uneven options",
            uneven.withGroups(2),
            floats(Dims.of(2, 4, 6, 5), Dims.of(6, 2, 3, 2))),
        conv(2, "pointwise", PLAIN, floats(Dims.of(3, 5, 10, 10), Dims.of(4, 5, 1, 1))),
        conv(
            2,
            "depthwise",
            PADDED.withGroups(16),
            floats(Dims.of(3, 16, 10, 10), Dims.of(16, 1, 2, 2))),
        conv(
            2,
            "depthwise subnormals",
            PADDED.withGroups(16).withStride(2),
            d -> List.of(d.tiny(1, 16, 4, 4), d.between(-0.1, 0.1, 16, 1, 3, 3))),
        conv(
            2, "subnormal weights", PADDED, d -> List.of(d.floats(2, 2, 4, 4), d.tiny(3, 2, 3, 3))),
        conv(
            2,
            "special weights",
            PADDED,
            d -> List.of(d.floats(1, 1, 3, 3), d.awkward(32).reshape(16, 1, 2, 1))),
        conv(
            3,
            "with a bias",
            PADDED.withStride(1, 2, 1),
            floats(Dims.of(2, 2, 3, 4, 3), Dims.of(3, 2, 2, 3, 2), Dims.of(3))),
        conv(
            "conv2d",
            "a window",
            t -> t.get(0).conv2d(t.get(1), WINDOW),
            AS_WINDOW,
            floats(Dims.of(2, 2, 6, 5), Dims.of(3, 2, 3, 2))),
        transposed(
            "overlapping taps",
            PLAIN,
            Dims.of(2, 2, 6, 6),
            floats(Dims.of(2, 3, 4, 4), Dims.of(3, 2, 3, 3))),
        transposed(
            "all options, with a bias",
            uneven.withGroups(2).withOutputPadding(1, 0),
            Dims.of(2, 6, 7, 4),
            floats(Dims.of(2, 4, 3, 4), Dims.of(4, 3, 3, 2), Dims.of(6))),
        transposed(
            "subnormals",
            PLAIN,
            Dims.of(1, 2, 4, 4),
            d -> List.of(d.tiny(1, 2, 3, 3), d.floats(2, 2, 2, 2))),
        im2col("special values", d -> d.awkward(60).reshape(2, 1, 6, 5)),
        col2im("overlapping windows", d -> d.floats(2, 12, 18)),
        col2im("subnormals", d -> d.tiny(1, 6, 18)));
  }

  static Recipe conv(
      int axes, String variant, ConvolutionOptions options, Function<Draws, List<Plain>> operands) {
    Op op = ConvolutionOps.conv(axes, options);
    return conv(op.name(), variant, op.call(), options, operands);
  }

  private static Recipe conv(
      String operation,
      String variant,
      Function<List<Tensor>, Tensor> call,
      ConvolutionOptions options,
      Function<Draws, List<Plain>> operands) {
    Function<List<Plain>, PlainConvolution> plan =
        p -> new PlainConvolution(p.get(0).dims(), p.get(1).dims(), options);
    return Recipe.of(
            operation,
            variant,
            operands,
            call,
            p -> biased(plan.apply(p).maps(p.get(0), p.get(1)), p))
        .withGradients(
            (g, p, y) -> {
              PlainConvolution all = plan.apply(p);
              return withBias(
                  all.inputGradient(g, p.get(1)), all.kernelGradient(p.get(0), g), g, p);
            });
  }

  /** Takes the shape of the result. */
  static Recipe transposed(
      String variant,
      ConvolutionOptions options,
      int[] images,
      Function<Draws, List<Plain>> operands) {
    Function<List<Plain>, PlainConvolution> plan =
        p -> new PlainConvolution(images, p.get(1).dims(), options);
    return Recipe.of(
            "convTranspose2d",
            variant,
            operands,
            ConvolutionOps.convTranspose2d(options).call(),
            p -> biased(plan.apply(p).inputGradient(p.get(0), p.get(1)), p))
        .withGradients(
            (g, p, y) -> {
              PlainConvolution all = plan.apply(p);
              return withBias(all.maps(g, p.get(1)), all.kernelGradient(g, p.get(0)), g, p);
            });
  }

  static Function<Draws, List<Plain>> floats(int[]... shapes) {
    return d -> Stream.of(shapes).map(d::floats).toList();
  }

  private static Recipe im2col(String variant, Function<Draws, Plain> images) {
    return ofOne(
        "im2col",
        variant,
        images,
        x -> x.im2col(WINDOW),
        x -> unfolding(x.dim(0), x.dim(1)).im2col(x),
        (g, x, y) -> unfolding(x.dim(0), x.dim(1)).col2im(g));
  }

  private static Recipe col2im(String variant, Function<Draws, Plain> columns) {
    return ofOne(
        "col2im",
        variant,
        columns,
        x -> x.col2im(6, 5, WINDOW),
        x -> unfolding(x.dim(0), x.dim(1) / 6).col2im(x),
        (g, x, y) -> unfolding(y.dim(0), y.dim(1)).im2col(g));
  }

  /** Returns the unfolding of images of 6 by 5 pixels by {@link #WINDOW}, which has 6 taps. */
  private static PlainConvolution unfolding(int images, int channels) {
    return new PlainConvolution(
        Dims.of(images, channels, 6, 5), Dims.of(1, channels, 3, 2), AS_WINDOW);
  }

  private static Plain biased(Plain result, List<Plain> operands) {
    return operands.size() == 2 ? result : result.add(operands.get(2).reshape(ofBias(result)));
  }

  private static List<Plain> withBias(
      Plain ofInput, Plain ofKernel, Plain g, List<Plain> operands) {
    return operands.size() == 2
        ? List.of(ofInput, ofKernel)
        : List.of(ofInput, ofKernel, Sums.sumTo(g, ofBias(g)).reshape(g.dim(1)));
  }

  private static int[] ofBias(Plain result) {
    return Dims.with(Dims.padWithOnes(Dims.of(), result.rank()), 1, result.dim(1));
  }
}
