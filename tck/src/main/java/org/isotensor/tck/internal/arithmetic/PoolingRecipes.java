package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.Interpolation.AREA;
import static org.isotensor.Interpolation.BILINEAR;
import static org.isotensor.Interpolation.BILINEAR_ALIGNED_CORNERS;
import static org.isotensor.Interpolation.NEAREST;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofOne;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Interpolation;
import org.isotensor.PoolingOptions;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Stencil;
import org.isotensor.tck.internal.compute.reference.Stencils;

/** The recipes of pooling and resizing. */
final class PoolingRecipes {
  private static final PoolingOptions HALVING = PoolingOptions.of(2, 2);
  private static final PoolingOptions OVERLAPPING =
      PoolingOptions.of(3, 3).withStride(1).withPadding(1);
  private static final PoolingOptions VOLUMES = PoolingOptions.of(2, 3, 2).withStride(1, 2, 1);
  private static final PoolingOptions LONG =
      PoolingOptions.of(5).withStride(2).withPaddingBefore(3).withCeilMode(true);

  /** The same windows as {@link #OVERLAPPING}. */
  private static final Window WINDOW = Window.of(3, 3).padding(1);

  private PoolingRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(maxima(), means(), resizings()).flatMap(Function.identity());
  }

  private static Stream<Recipe> maxima() {
    return Stream.of(
        maxPool("2 by 2", HALVING, d -> ties(d, 2, 2, 7, 6)),
        maxPool("3 by 3", OVERLAPPING, d -> ties(d, 1, 2, 7, 6)),
        maxPool("a larger window", PoolingOptions.of(4, 2).withStride(1), d -> ties(d, 1, 2, 7, 6)),
        maxPool("sequences in ceil mode", LONG, d -> ties(d, 2, 2, 13)),
        maxPool("volumes", VOLUMES, d -> ties(d, 1, 2, 3, 5, 4)),
        maxPool("subnormals", OVERLAPPING, d -> d.tiny(1, 2, 5, 5)),
        maxPool(
            "special values",
            HALVING.withStride(1),
            d -> d.awkward(40).reshape(1, 20, 1, 2).broadcastTo(1, 20, 2, 2)),
        maximum(
            "maxPool2d",
            "padded",
            x -> x.maxPool2d(WINDOW),
            OVERLAPPING,
            d -> ties(d, 1, 2, 7, 6)));
  }

  private static Stream<Recipe> means() {
    PoolingOptions uncounted = OVERLAPPING.withPaddingCounted(false);
    return Stream.of(
        avgPool("counted padding", OVERLAPPING, d -> d.floats(2, 2, 7, 6)),
        avgPool("one axis that grows", uncounted.withPadding(2, 0), d -> d.floats(1, 2, 5, 6)),
        avgPool("sequences in ceil mode", LONG, d -> d.floats(2, 2, 13)),
        avgPool(
            "more than 256 terms", PoolingOptions.of(300).withStride(4), d -> d.floats(1, 2, 310)),
        avgPool("volumes", VOLUMES, d -> d.floats(1, 2, 3, 5, 4)),
        avgPool("subnormals", HALVING, d -> d.tiny(1, 2, 6, 6)),
        avgPool(
            "special values alone",
            PoolingOptions.of(1, 1),
            d -> d.awkward(20).reshape(1, 1, 4, 5)),
        mean("avgPool2d", "padded", x -> x.avgPool2d(WINDOW), uncounted, d -> d.floats(1, 2, 7, 6)),
        adaptive("overlapping areas", 3, 9, d -> d.floats(2, 2, 7, 6)),
        adaptive("whole planes", 1, 1, d -> d.floats(1, 3, 17, 16)));
  }

  private static Stream<Recipe> resizings() {
    return Stream.of(NEAREST, BILINEAR, BILINEAR_ALIGNED_CORNERS, AREA)
        .flatMap(
            how ->
                Stream.of(
                    resize("larger", 11, 7, how, d -> d.floats(1, 2, 4, 3)),
                    resize("smaller", 3, 4, how, d -> d.floats(1, 2, 7, 11)),
                    resize("taller and narrower subnormals", 7, 3, how, d -> d.tiny(1, 2, 4, 5)),
                    resize(
                        "wider special values",
                        4,
                        7,
                        how,
                        d -> d.awkward(20).reshape(1, 1, 4, 5))));
  }

  static Recipe maxPool(String variant, PoolingOptions options, Function<Draws, Plain> input) {
    return maximum("maxPool", variant, x -> x.maxPool(options), options, input);
  }

  static Recipe avgPool(String variant, PoolingOptions options, Function<Draws, Plain> input) {
    return mean("avgPool", variant, x -> x.avgPool(options), options, input);
  }

  static Recipe resize(
      String variant, int height, int width, Interpolation how, Function<Draws, Plain> input) {
    Function<Plain, PlainBlending> blending = x -> resizing(x, height, width, how);
    UnaryOperator<Plain> copied =
        x -> new Plain(Stencils.resizing(x.dims(), height, width, how).copy(x.dense()).values());
    return ofOne(
        "resize",
        how + ", " + variant,
        input,
        x -> x.resize(height, width, how),
        how == NEAREST ? copied : x -> blending.apply(x).apply(x),
        shareOf(blending));
  }

  /** Returns whole numbers, among them both zeros, of which many are equal. */
  static Plain ties(Draws d, int... dims) {
    return d.between(-2, 1, dims).map(Math::rint);
  }

  private static Recipe adaptive(
      String variant, int height, int width, Function<Draws, Plain> input) {
    return blended(
        "adaptiveAvgPool2d",
        variant,
        x -> x.adaptiveAvgPool2d(height, width),
        x -> resizing(x, height, width, AREA),
        input);
  }

  private static Recipe mean(
      String operation,
      String variant,
      UnaryOperator<Tensor> call,
      PoolingOptions options,
      Function<Draws, Plain> input) {
    return blended(
        operation,
        variant,
        call,
        x -> new PlainBlending(x.dims(), Stencils.pooling(x.dims(), options), /* isMean= */ true),
        input);
  }

  private static Recipe blended(
      String operation,
      String variant,
      UnaryOperator<Tensor> call,
      Function<Plain, PlainBlending> blending,
      Function<Draws, Plain> input) {
    return ofOne(
        operation, variant, input, call, x -> blending.apply(x).apply(x), shareOf(blending));
  }

  private static BasicRecipes.Share shareOf(Function<Plain, PlainBlending> blending) {
    return (g, x, y) -> blending.apply(x).gradient(g).reshape(x.dims());
  }

  private static PlainBlending resizing(Plain x, int height, int width, Interpolation how) {
    boolean isWholePlane = how == AREA && height == 1 && width == 1;
    int[] dims = isWholePlane ? Dims.of(x.dim(0), x.dim(1), 1, x.dim(2) * x.dim(3)) : x.dims();
    return new PlainBlending(dims, Stencils.resizing(dims, height, width, how), how == AREA);
  }

  private static Recipe maximum(
      String operation,
      String variant,
      UnaryOperator<Tensor> call,
      PoolingOptions options,
      Function<Draws, Plain> input) {
    return ofOne(
        operation,
        variant,
        input,
        call,
        x -> new Plain(Stencils.pooling(x.dims(), options).maximum(x.dense()).values()),
        (g, x, y) -> sharedAmongTies(g, x, options));
  }

  private static Plain sharedAmongTies(Plain upstream, Plain x, PoolingOptions options) {
    Stencil windows = Stencils.pooling(x.dims(), options);
    double[] sums = new double[x.size()];
    for (int window = 0; window < upstream.size(); window++) {
      int[] tied = windows.tiedAt(x.dense(), window);
      for (int pixel : tied) {
        sums[pixel] += upstream.at(window) / tied.length;
      }
    }
    return Plain.of(x.dtype(), x.dims(), i -> sums[i]);
  }
}
