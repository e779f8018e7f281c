package org.isotensor.internal.sampling;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.shape.Strides;

/** What was given for one parameter: a tensor's elements, or numbers. */
public record Argument(Elements elements, Shape shape) {
  public static Argument of(double number) {
    return new Argument(Elements.of(DType.FLOAT64, new double[] {number}), Shape.of());
  }

  public static Argument ofVector(double[] numbers) {
    return new Argument(Elements.of(DType.FLOAT64, numbers), Shape.of(numbers.length));
  }

  /** Returns a value of the dtype for each element of a shape that this broadcasts to. */
  Elements spread(Shape over, DType dtype) {
    if (shape.size() == over.size()) {
      return elements.as(dtype);
    }
    Strides view = Strides.rowMajor(shape).broadcastTo(over);
    return Strided.of(elements.as(dtype), 0, view.dims(), view.strides());
  }
}
