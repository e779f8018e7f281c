package org.isotensor.internal.ops;

import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.PoolingShapes;
import org.isotensor.spi.Pool;

/**
 * One pooling and its derivatives. A mean is linear, and so is a maximum once it is known where
 * that lies. So a kernel and its adjoint are each other's derivative, to any order.
 */
final class Pooling {
  private final String op;
  private final PoolingShapes shapes;
  private final PoolingShapes seen;

  Pooling(String op, PoolingShapes shapes) {
    this.op = op;
    this.shapes = shapes;
    this.seen = shapes.forKernels();
  }

  Tensor apply(Tensor images) {
    return apply(images, (kernels, in) -> null);
  }

  /** Offers the call to a kernel for just this kind of window first. */
  Tensor apply(Tensor images, Launch.UnaryKernel special) {
    Value x = Value.of(images);
    if (x.isNarrow()) {
      return Narrow.compose(op, x, wide -> apply(wide, special));
    }
    Value pooled =
        toPooled(x)
            .run(
                x,
                seen.images(),
                (kernels, in) -> {
                  Object result = special.on(kernels, in);
                  return result != null ? result : kernels.pool(in, seen.pool(), seen.pooled());
                });
    return seen.pool().kind() == Pool.Kind.MAX
        ? pooled.derive(x, x, this::spreadToMaxima)
        : pooled.derive(x, this::spreadEvenly);
  }

  /** The adjoint of a mean. */
  Tensor spreadEvenly(Tensor pooled) {
    Value g = Value.of(pooled);
    return toImages(g)
        .run(
            g,
            seen.pooled(),
            (kernels, in) -> kernels.poolGradient(in, null, seen.pool(), seen.images()))
        .derive(g, this::apply);
  }

  /** Shares each window's value among the pixels at which {@code guide} has its maximum. */
  Tensor spreadToMaxima(Tensor pooled, Tensor guide) {
    Value g = Value.of(pooled);
    return toImages(g)
        .run(
            g,
            seen.pooled(),
            Value.of(guide),
            seen.images(),
            (kernels, in, by) -> kernels.poolGradient(in, by, seen.pool(), seen.images()))
        .derive(g, guide, this::meanAtMaxima);
  }

  /** The adjoint of {@link #spreadToMaxima}, which only higher derivatives need. */
  private Tensor meanAtMaxima(Tensor images, Tensor guide) {
    Value x = Value.of(images);
    return toPooled(x)
        .offeredIf(false)
        .run(
            x,
            seen.images(),
            Value.of(guide),
            seen.images(),
            (kernels, in, by) -> x.core.host.meanAtMaxima(in, by, seen.pool(), seen.pooled()))
        .derive(x, guide, this::spreadToMaxima);
  }

  private Launch toPooled(Value x) {
    return Launch.like(x, op, shapes.pooled(), seen.pooled());
  }

  private Launch toImages(Value x) {
    return Launch.like(x, op, shapes.images(), seen.images());
  }
}
