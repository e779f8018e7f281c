package org.isotensor.internal.shape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.isotensor.Shape;

/**
 * Operands' shapes as kernels get them: of one rank, with neighbouring axes that broadcast alike
 * merged and axes of length 1 dropped.
 */
public record Broadcast(List<Shape> operands, Shape result) {

  /** Returns the shape that two shapes broadcast to. */
  public static Shape shapeOf(String op, Shape a, Shape b) {
    if (a.equals(b)) {
      return a;
    }
    long[] dims = new long[Math.max(a.rank(), b.rank())];
    for (int axis = 0; axis < dims.length; axis++) {
      long left = Shapes.aligned(a, axis, dims.length);
      long right = Shapes.aligned(b, axis, dims.length);
      if (left != right && left != 1 && right != 1) {
        throw new IllegalArgumentException(
            op
                + ": the shapes "
                + a
                + " and "
                + b
                + " do not broadcast: "
                + left
                + " meets "
                + right
                + ", expected equal lengths or 1");
      }
      dims[axis] = left == 1 ? right : left;
    }
    return Shapes.of(op, dims);
  }

  /** Simplifies shapes that are known to broadcast to {@code result}. */
  public static Broadcast merge(Shape result, Shape... operands) {
    long[] merged = new long[Math.max(1, result.rank())];
    int[] repeated = new int[merged.length];
    int rank = 0;
    merged[0] = 1;
    for (int axis = 0; axis < result.rank(); axis++) {
      if (result.dim(axis) == 1) {
        continue;
      }
      int mask = 0;
      for (int i = 0; i < operands.length; i++) {
        mask |= Shapes.aligned(operands[i], axis, result.rank()) == 1 ? 1 << i : 0;
      }
      if (rank > 0 && repeated[rank - 1] == mask) {
        merged[rank - 1] *= result.dim(axis);
      } else {
        merged[rank] = result.dim(axis);
        repeated[rank++] = mask;
      }
    }
    long[] dims = Arrays.copyOf(merged, Math.max(1, rank));
    List<Shape> shapes = new ArrayList<>(operands.length);
    for (int i = 0; i < operands.length; i++) {
      long[] own = dims.clone();
      for (int axis = 0; axis < own.length; axis++) {
        own[axis] = (repeated[axis] >> i & 1) == 0 ? own[axis] : 1;
      }
      shapes.add(Shape.of(own));
    }
    return new Broadcast(shapes, Shape.of(dims));
  }
}
