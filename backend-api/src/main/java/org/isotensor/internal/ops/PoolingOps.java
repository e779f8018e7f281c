package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;
import static org.isotensor.spi.Pool.Kind.MAX;
import static org.isotensor.spi.Pool.Kind.MEAN;
import static org.isotensor.spi.Pool.Kind.PADDED_MEAN;

import org.isotensor.PoolingOptions;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.PoolingShapes;
import org.isotensor.internal.shape.WindowShapes;
import org.isotensor.spi.Pool;

/**
 * Max and average pooling. The kernels that take a {@link Window} are offered none with padding,
 * about which the engines disagree.
 */
public interface PoolingOps extends Tensor {
  Operation MAX_POOL_2D = Operation.of("maxPool2d", FLOATS, x -> x.maxPool2d(Window.of(2, 2)));

  @Override
  default Tensor maxPool2d(Window window) {
    Value x = MAX_POOL_2D.receiver(this);
    PoolingShapes shapes = PoolingShapes.of(MAX_POOL_2D.name(), shape(), MAX, window);
    Shape result = shapes.pooled();
    boolean isOffered = !WindowShapes.isPadded(window);
    return new Pooling(MAX_POOL_2D.name(), shapes)
        .apply(x, (kernels, in) -> isOffered ? kernels.maxPool2d(in, window, result) : null);
  }

  Operation AVG_POOL_2D = Operation.of("avgPool2d", FLOATS, x -> x.avgPool2d(Window.of(2, 2)));

  /** An engine adds a window's elements one by one, which in float32 is good for just so many. */
  int MOST_ADDED_IN_TURN = 128;

  @Override
  default Tensor avgPool2d(Window window) {
    Value x = AVG_POOL_2D.receiver(this);
    PoolingShapes shapes = PoolingShapes.of(AVG_POOL_2D.name(), shape(), MEAN, window);
    Shape result = shapes.pooled();
    boolean isOffered =
        !WindowShapes.isPadded(window) && WindowShapes.area(window) <= MOST_ADDED_IN_TURN;
    return new Pooling(AVG_POOL_2D.name(), shapes)
        .apply(x, (kernels, in) -> isOffered ? kernels.avgPool2d(in, window, result) : null);
  }

  Operation MAX_POOL = Operation.of("maxPool", FLOATS, x -> x.maxPool(PoolingOptions.of(2, 2)));

  Operation MAX_POOL_GRADIENT = Operation.of("maxPoolGradient", FLOATS, x -> spreadBack(x, MAX));

  @Override
  default Tensor maxPool(PoolingOptions options) {
    return pool(MAX_POOL, options, MAX);
  }

  Operation AVG_POOL = Operation.of("avgPool", FLOATS, x -> x.avgPool(PoolingOptions.of(2, 2)));

  Operation AVG_POOL_GRADIENT = Operation.of("avgPoolGradient", FLOATS, x -> spreadBack(x, MEAN));

  @Override
  default Tensor avgPool(PoolingOptions options) {
    boolean isCounted = Checks.notNull(AVG_POOL.name(), "options", options).isPaddingCounted();
    return pool(AVG_POOL, options, isCounted ? PADDED_MEAN : MEAN);
  }

  private Tensor pool(Operation operation, PoolingOptions options, Pool.Kind kind) {
    String op = operation.name();
    Value x = operation.receiver(this);
    Checks.notNull(op, "options", options);
    return new Pooling(op, PoolingShapes.of(op, shape(), kind, options)).apply(x);
  }

  /** Samples the kernel of a gradient. */
  private static Tensor spreadBack(Value x, Pool.Kind kind) {
    String op = "poolGradient";
    Pooling pooling = new Pooling(op, PoolingShapes.of(op, x.shape(), kind, Window.of(2, 2)));
    Tensor pooled = pooling.apply(x);
    return kind == MAX ? pooling.spreadToMaxima(pooled, x) : pooling.spreadEvenly(pooled);
  }
}
