package org.isotensor.internal.host.elements;

import org.isotensor.Shape;

/** A tensor seen as {@code [outer, length, inner]}, by an operation along the middle axis. */
public record Axis(int outer, int length, int inner) {
  public static Axis of(Shape shape) {
    return new Axis((int) shape.dim(0), (int) shape.dim(1), (int) shape.dim(2));
  }

  /** Returns the number of one-dimensional lines along the axis. */
  public int lines() {
    return outer * inner;
  }

  /** Returns the shape that is left when the axis is reduced. */
  public Shape reduced() {
    return Shape.of(outer, inner);
  }

  /** Returns the row-major index of {@code [outerIndex, index, 0]}. */
  public int offset(int outerIndex, int index) {
    return (outerIndex * length + index) * inner;
  }
}
