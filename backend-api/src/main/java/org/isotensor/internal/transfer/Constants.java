package org.isotensor.internal.transfer;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Shapes;

/**
 * Tensors that repeat one number, which is a {@code Double}, a {@code Long} or an element's box.
 */
public final class Constants {
  /** Broadcasting gives a scalar the shape [1], so it is stored that way to spare a reshape. */
  private static final Shape ONE_ELEMENT = Shape.of(1);

  private Constants() {}

  public static Value constant(Core core, String op, Number value, DType dtype, Shape shape) {
    core.checkResult(op, dtype, shape);
    return filled(core, op, value, dtype, shape, shape);
  }

  public static Value zeros(Core core, String op, DType dtype, Shape shape) {
    return constant(core, op, 0L, dtype, shape);
  }

  public static Value scalarLike(String op, Value x, Number value) {
    return filled(x.core, op, value, x.dtype(), Shapes.SCALAR, ONE_ELEMENT);
  }

  private static Value filled(
      Core core, String op, Number value, DType dtype, Shape shape, Shape stored) {
    Number element = ElementType.of(dtype).element(op, value);
    return new Launch(core, op, dtype, shape, stored)
        .run(pins -> kernels -> kernels.constant(dtype, stored, element));
  }
}
