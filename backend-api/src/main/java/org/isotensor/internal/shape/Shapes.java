package org.isotensor.internal.shape;

import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.isotensor.Layout;
import org.isotensor.Shape;

/** Arithmetic on shapes. Axes here are already checked, and count from the start. */
public final class Shapes {
  public static final Shape SCALAR = Shape.of();

  private Shapes() {}

  /** As {@link Shape#of}, with the operation's name in the message. */
  public static Shape of(String op, long... dims) {
    try {
      return Shape.of(dims);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(op + ": " + e.getMessage(), e);
    }
  }

  /** Computes a dimension with exact arithmetic, for which overflow is a bad argument. */
  public static long exact(String op, LongSupplier dimension) {
    try {
      return dimension.getAsLong();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(op + ": a dimension of the result overflows 2^63 - 1", e);
    }
  }

  /** The product of the axes from {@code from}, inclusive, to {@code to}, exclusive. */
  public static long product(Shape shape, int from, int to) {
    long product = 1;
    for (int axis = from; axis < to; axis++) {
      product *= shape.dim(axis);
    }
    return product;
  }

  /**
   * The shape as {@code [outer, n, inner]}, which is how kernels see an operation along an axis.
   */
  public static Shape around(Shape shape, int axis) {
    return around(shape, axis, axis + 1);
  }

  /** As {@link #around(Shape, int)}, with several adjacent axes merged into {@code n}. */
  public static Shape around(Shape shape, int from, int to) {
    return Shape.of(
        product(shape, 0, from), product(shape, from, to), product(shape, to, shape.rank()));
  }

  public static Shape withDim(String op, Shape shape, int axis, long dim) {
    return splice(op, shape, axis, axis + 1, dim);
  }

  /** Replaces the axes from {@code from}, inclusive, to {@code to}, exclusive, by {@code dims}. */
  public static Shape splice(String op, Shape shape, int from, int to, long... dims) {
    long[] old = shape.toLongArray();
    long[] spliced = Arrays.copyOf(old, from + dims.length + old.length - to);
    System.arraycopy(dims, 0, spliced, from, dims.length);
    System.arraycopy(old, to, spliced, from + dims.length, old.length - to);
    return of(op, spliced);
  }

  public static Shape without(Shape shape, boolean[] removed) {
    return Shape.of(
        IntStream.range(0, shape.rank())
            .filter(axis -> !removed[axis])
            .mapToLong(shape::dim)
            .toArray());
  }

  /** The length that a shape has on an axis when it is aligned to the end of {@code rank} axes. */
  public static long aligned(Shape shape, int axis, int rank) {
    int own = axis - (rank - shape.rank());
    return own < 0 ? 1 : shape.dim(own);
  }

  public static Shape append(String op, Shape shape, long... dims) {
    return splice(op, shape, shape.rank(), shape.rank(), dims);
  }

  /** Whether the layout orders this shape's elements as row-major does. */
  public static boolean isRowMajor(Shape shape, Layout layout) {
    return layout == Layout.ROW_MAJOR
        || Arrays.stream(shape.toLongArray()).filter(dim -> dim > 1).count() < 2;
  }

  public static int[] allAxes(Shape shape) {
    return IntStream.range(0, shape.rank()).toArray();
  }
}
