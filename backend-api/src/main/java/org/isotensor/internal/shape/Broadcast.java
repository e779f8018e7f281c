package org.isotensor.internal.shape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Shape;

/**
 * Operands' shapes as kernels get them: of one rank, with neighbouring axes that broadcast alike
 * merged and axes of length 1 dropped.
 */
public record Broadcast(List<Shape> operands, Shape result) {

  /** Returns the shape that two shapes broadcast to. */
  public static Shape shapeOf(String op, Shape a, Shape b) {
    return a.equals(b) ? a : shapeOf(op, new Shape[] {a, b});
  }

  /** Returns whether a shape broadcasts to another, which stays as it is. */
  public static boolean reaches(Shape from, Shape to) {
    return from.rank() <= to.rank()
        && IntStream.rangeClosed(-from.rank(), -1)
            .allMatch(axis -> from.dim(axis) == 1 || from.dim(axis) == to.dim(axis));
  }

  /** As {@link Shape#broadcast}, with the operation's name in the message. */
  public static Shape shapeOf(String op, Shape[] shapes) {
    try {
      return Shape.broadcast(shapes);
    } catch (IllegalArgumentException e) {
      String cause = String.valueOf(e.getMessage()).replaceFirst("^broadcast: ", "");
      throw new IllegalArgumentException(op + ": " + cause, e);
    }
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
