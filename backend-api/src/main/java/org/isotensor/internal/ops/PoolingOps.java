package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.WindowShapes;

/**
 * Pooling of NCHW images. The engines disagree about padding and about ties, so padded windows and
 * all gradients are left to the host.
 */
public interface PoolingOps extends Tensor {
  Operation MAX_POOL = Operation.of("maxPool2d", FLOATS, x -> x.maxPool2d(Window.of(2, 2)));

  @Override
  default Tensor maxPool2d(Window window) {
    String op = MAX_POOL.name();
    Value x = MAX_POOL.receiver(this);
    Shape images = shape();
    Shape shape = WindowShapes.pooled(op, images, window);
    return Launch.like(x, op, shape, shape)
        .offeredIf(!WindowShapes.isPadded(window))
        .run(x, images, (kernels, in) -> kernels.maxPool2d(in, window, shape))
        .derive(x, x, (g, guide) -> atMaxima(/* spreads= */ true, g, guide, window, images));
  }

  Operation AVG_POOL = Operation.of("avgPool2d", FLOATS, x -> x.avgPool2d(Window.of(2, 2)));

  /** An engine adds a window's elements one by one, which in float32 is good for just so many. */
  int MOST_ADDED_IN_TURN = 128;

  @Override
  default Tensor avgPool2d(Window window) {
    String op = AVG_POOL.name();
    Value x = AVG_POOL.receiver(this);
    Shape images = shape();
    Shape shape = WindowShapes.pooled(op, images, window);
    return Launch.like(x, op, shape, shape)
        .offeredIf(
            !WindowShapes.isPadded(window) && WindowShapes.area(window) <= MOST_ADDED_IN_TURN)
        .run(x, images, (kernels, in) -> kernels.avgPool2d(in, window, shape))
        .derive(x, g -> spreadEvenly(Value.of(g), window, images));
  }

  /** The adjoint of {@link #avgPool2d}. */
  private static Tensor spreadEvenly(Value pooled, Window window, Shape images) {
    return Launch.like(pooled, AVG_POOL.name(), images, images)
        .offeredIf(false)
        .run(
            pooled,
            pooled.shape(),
            (kernels, in) -> pooled.core.host.unpool(in, null, window, images))
        .derive(pooled, g -> g.avgPool2d(window));
  }

  /**
   * Moves values between windows and the pixels where a guide has each window's maximum. That is
   * linear, and each direction is the other's adjoint.
   */
  private static Tensor atMaxima(
      boolean spreads, Tensor values, Tensor guide, Window window, Shape result) {
    Value x = Value.of(values);
    Shape shape = x.shape();
    Launch.BinaryKernel kernel =
        (kernels, in, by) ->
            spreads
                ? x.core.host.unpool(in, by, window, result)
                : x.core.host.pool(in, by, window, result);
    return Launch.like(x, MAX_POOL.name(), result, result)
        .offeredIf(false)
        .run(x, shape, Value.of(guide), guide.shape(), kernel)
        .derive(x, guide, (g, by) -> atMaxima(!spreads, g, by, window, shape));
  }
}
