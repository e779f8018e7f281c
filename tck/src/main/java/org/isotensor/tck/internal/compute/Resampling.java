package org.isotensor.tck.internal.compute;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.isotensor.Interpolation;
import org.isotensor.PoolingOptions;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Stencil;
import org.isotensor.tck.internal.compute.reference.Stencils;

/**
 * A pooling or a resizing with all its arguments.
 *
 * @param gradient takes the images and the upstream gradient
 * @param stencil tells what it reads of images with these dimensions
 */
public record Resampling(Op forward, Op gradient, Function<int[], Stencil> stencil) {
  private static final int ROUNDINGS_OF_A_SHARE = 4;
  private static final int ROUNDINGS_OF_A_BLEND = 12;

  public static Resampling maxPool(PoolingOptions options) {
    Function<int[], Stencil> stencil = dims -> Stencils.pooling(dims, options);
    return of(
        Op.of("maxPool", x -> x.maxPool(options), x -> stencil.apply(x.dims()).maximum(x))
            .given(options),
        stencil,
        (x, g) -> stencil.apply(x.dims()).gradientOfMaximum(x, g, ROUNDINGS_OF_A_SHARE));
  }

  public static Resampling avgPool(PoolingOptions options) {
    Function<int[], Stencil> stencil = dims -> Stencils.pooling(dims, options);
    return of(
        Op.of("avgPool", x -> x.avgPool(options), x -> stencil.apply(x.dims()).mean(x))
            .given(options),
        stencil,
        (x, g) -> stencil.apply(x.dims()).gradient(g, ROUNDINGS_OF_A_SHARE));
  }

  public static Resampling adaptiveAvgPool2d(int height, int width) {
    Resampling areas = resize(height, width, Interpolation.AREA);
    Op forward =
        new Op(
            "adaptiveAvgPool2d",
            "",
            t -> t.get(0).adaptiveAvgPool2d(height, width),
            areas.forward.reference());
    return new Resampling(
        forward.given(height, width),
        LayerOps.gradient(forward.given(height, width), 0, areas.gradient.reference()),
        areas.stencil);
  }

  public static Resampling resize(int height, int width, Interpolation how) {
    Function<int[], Stencil> stencil = dims -> Stencils.resizing(dims, height, width, how);
    BiFunction<Stencil, Dense, Expected> reference =
        switch (how) {
          case NEAREST -> Stencil::copy;
          case BILINEAR, BILINEAR_ALIGNED_CORNERS -> Stencil::blend;
          case AREA -> Stencil::mean;
        };
    return of(
        Op.of(
                "resize",
                x -> x.resize(height, width, how),
                x -> reference.apply(stencil.apply(x.dims()), x))
            .given(height, width, how),
        stencil,
        (x, g) -> stencil.apply(x.dims()).gradient(g, ROUNDINGS_OF_A_BLEND).orAnyNonFinite());
  }

  public int[] resultDims(int... images) {
    return stencil.apply(images).resultDims();
  }

  private static Resampling of(
      Op forward, Function<int[], Stencil> stencil, BiFunction<Dense, Dense, Expected> gradient) {
    return new Resampling(
        forward, LayerOps.gradient(forward, 0, d -> gradient.apply(d.get(0), d.get(1))), stencil);
  }
}
