package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.Interpolation.AREA;
import static org.isotensor.Interpolation.BILINEAR;
import static org.isotensor.Interpolation.BILINEAR_ALIGNED_CORNERS;
import static org.isotensor.Interpolation.NEAREST;
import static org.isotensor.tck.Fault.fault;
import static org.isotensor.tck.WrongKernel.gradients;
import static org.isotensor.tck.WrongKernel.kernel;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.isotensor.Interpolation;
import org.isotensor.PoolingOptions;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Pool;
import org.isotensor.spi.WindowAxis;
import org.isotensor.tck.Fault;
import org.isotensor.tck.WrongKernel.Call;

/** Engines that get pooling and resizing wrong. */
public final class PoolingFaults {
  private PoolingFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "19.1",
            "pooling that puts uneven padding at the wrong end",
            pooling(
                Pool.Kind.MAX,
                (x, o) ->
                    x.maxPool(
                        o.withPaddingBefore(ints(o.paddingAfter()))
                            .withPaddingAfter(ints(o.paddingBefore())))),
            "maxPool",
            "expected 1.0",
            "actual 2.0"),
        fault(
            "19.2",
            "a maximum that skips NaN",
            pooling(Pool.Kind.MAX, (x, o) -> x.eq(x).where(x, -Cases.INF).maxPool(o)),
            "maxPool",
            "expected NaN"),
        fault(
            "19.3",
            "a mean that always counts the padding",
            pooling(Pool.Kind.MEAN, Tensor::avgPool),
            "avgPool",
            "expected 2.0",
            "actual 1.0"),
        fault(
            "19.4",
            "a gradient that gives a tie to one element",
            kernel("poolGradient", FLOAT32, PoolingFaults::gradientToTheLastOfEquals),
            "gradient",
            "expected 1.0",
            "actual 0.0"),
        fault(
            "19.5",
            "areas that are interpolated",
            resizing(AREA, (x, to) -> x.resize(to.dim(2), to.dim(3), BILINEAR)),
            "adaptiveAvgPool2d",
            "first bad index"),
        fault(
            "19.6",
            "the nearest pixel counted from the far end",
            resizing(NEAREST, (x, to) -> x.flip().resize(to.dim(2), to.dim(3), NEAREST).flip()),
            "resize",
            "first bad index"),
        fault(
            "19.7",
            "corners that are always aligned",
            resizing(BILINEAR, (x, to) -> x.resize(to.dim(2), to.dim(3), BILINEAR_ALIGNED_CORNERS)),
            "resize",
            "expected 2.0"),
        fault(
            "19.8",
            "a gradient that is the upstream one, resized back",
            kernel(
                "resizeGradient",
                FLOAT32,
                c ->
                    c.x()
                        .resize(
                            c.result().dim(2), c.result().dim(3), c.argument(Interpolation.class))),
            "gradient",
            "expected 3.0",
            "actual 1.0"));
  }

  /** Declines where the formula gives another shape, as it does in ceil mode. */
  private static Supplier<Engine<?>> pooling(
      Pool.Kind kind, BiFunction<Tensor, PoolingOptions, Tensor> formula) {
    return kernel(
        "pool",
        FLOAT32,
        c -> {
          Pool pool = c.argument(Pool.class);
          Tensor pooled = pool.kind() == kind ? formula.apply(c.x(), options(pool)) : null;
          return pooled != null && pooled.shape().equals(c.result()) ? pooled : null;
        });
  }

  private static Supplier<Engine<?>> resizing(
      Interpolation how, BiFunction<Tensor, Shape, Tensor> formula) {
    return kernel(
        "resize",
        FLOAT32,
        c -> c.argument(Interpolation.class) == how ? formula.apply(c.x(), c.result()) : null);
  }

  private static Tensor gradientToTheLastOfEquals(Call c) {
    Tensor images = c.y();
    if (images == null) {
      return null;
    }
    Tensor ramp = images.backend().range(0, images.shape().size(), 1, FLOAT32).mul(1e-3);
    Tensor untied = images.add(ramp.reshape(images.shape()));
    PoolingOptions options = options(c.argument(Pool.class));
    return gradients(t -> t.get(0).maxPool(options), List.of(untied), c.x()).get(0);
  }

  private static PoolingOptions options(Pool pool) {
    return PoolingOptions.of(ints(pool.size()))
        .withStride(ofAxes(pool, WindowAxis::stride))
        .withPaddingBefore(ofAxes(pool, WindowAxis::before))
        .withPaddingAfter(ofAxes(pool, WindowAxis::after));
  }

  private static int[] ofAxes(Pool pool, ToIntFunction<WindowAxis> value) {
    return pool.axes().stream().mapToInt(value).toArray();
  }

  private static int[] ints(List<Integer> values) {
    return values.stream().mapToInt(Integer::intValue).toArray();
  }
}
