package org.isotensor.internal.ops;

import static org.isotensor.Interpolation.AREA;
import static org.isotensor.Interpolation.BILINEAR;
import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import org.isotensor.Interpolation;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.shape.WindowShapes;

/**
 * Resizing of NCHW images, of which adaptive pooling is one kind. It is linear, so it and its
 * adjoint are each other's derivative, to any order.
 */
public interface ResizeOps extends Tensor {
  Operation ADAPTIVE_AVG_POOL =
      Operation.of("adaptiveAvgPool2d", FLOATS, x -> x.adaptiveAvgPool2d(1, 1));

  @Override
  default Tensor adaptiveAvgPool2d(long height, long width) {
    return resize(ADAPTIVE_AVG_POOL, height, width, AREA);
  }

  Operation RESIZE = Operation.of("resize", FLOATS, x -> x.resize(4, 4, BILINEAR));

  Operation RESIZE_GRADIENT =
      Operation.of(
          "resizeGradient", FLOATS, x -> adjoint("resize", x, BILINEAR, Shape.of(2, 2, 1, 1)));

  @Override
  default Tensor resize(long height, long width, Interpolation interpolation) {
    return resize(RESIZE, height, width, interpolation);
  }

  private Tensor resize(Operation operation, long height, long width, Interpolation how) {
    String op = operation.name();
    Value x = operation.receiver(this);
    Shape images = WindowShapes.checkImages(op, shape());
    if (images.dim(2) == 0 || images.dim(3) == 0) {
      throw Checks.invalid(op, "the tensor's shape", images, "no spatial axis of length 0");
    }
    Checks.atLeast(op, "height", height, 1);
    Checks.atLeast(op, "width", width, 1);
    Checks.notNull(op, "interpolation", how);
    return resized(op, x, how, Shapes.of(op, images.dim(0), images.dim(1), height, width));
  }

  private static Tensor resized(String op, Value x, Interpolation how, Shape result) {
    if (x.isNarrow()) {
      return Narrow.compose(op, x, wide -> resized(op, wide, how, result));
    }
    Shape images = x.shape();
    return Launch.like(x, op, result, result)
        .run(x, images, (kernels, in) -> kernels.resize(in, how, result))
        .derive(x, g -> adjoint(op, Value.of(g), how, images));
  }

  private static Tensor adjoint(String op, Value upstream, Interpolation how, Shape images) {
    Shape resized = upstream.shape();
    return Launch.like(upstream, op, images, images)
        .run(upstream, resized, (kernels, in) -> kernels.resizeGradient(in, how, images))
        .derive(upstream, g -> resized(op, Value.of(g), how, resized));
  }
}
