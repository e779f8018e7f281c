package org.isotensor.internal.host.elementwise;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.parallel.Workers;

/**
 * Runs a loop over operands of the result's size. JDK 17 vectorises a loop only if all its arrays
 * share one index, so it gets either the tensors' own arrays, or tiles of all of them.
 */
final class Elementwise {
  /** The cost of an operation that takes about as long as moving its elements. */
  static final int CHEAP = 1;

  /** The cost of a function that takes many instructions. */
  static final int COSTLY = 8;

  /** Computes {@code out[i]} from each operand's element {@code i}, for a range of {@code i}. */
  @FunctionalInterface
  interface Loop {
    void run(Object[] operands, Object out, int from, int to);
  }

  /** A {@link Loop} over one operand, with arrays of the type {@code A}. */
  @FunctionalInterface
  interface Unary<A> {
    void run(A x, A out, int from, int to);
  }

  /** A {@link Loop} from two arrays of the type {@code A} to one of the type {@code R}. */
  @FunctionalInterface
  interface Binary<A, R> {
    void run(A a, A b, R out, int from, int to);
  }

  private Elementwise() {}

  @SuppressWarnings("unchecked") // The caller picks the loop by the elements' dtype.
  static <A> void map(Workers workers, int cost, Unary<A> loop, Elements x, Elements result) {
    run(workers, cost, (in, out, from, to) -> loop.run((A) in[0], (A) out, from, to), result, x);
  }

  @SuppressWarnings("unchecked") // The caller picks the loop by the elements' dtypes.
  static <A, R> void map(
      Workers workers, int cost, Binary<A, R> loop, Elements a, Elements b, Elements result) {
    Loop untyped = (in, out, from, to) -> loop.run((A) in[0], (A) in[1], (R) out, from, to);
    run(workers, cost, untyped, result, a, b);
  }

  static void run(Workers workers, int cost, Loop loop, Elements result, Elements... operands) {
    workers.forEach(
        result.size(),
        Elements.grain(cost),
        (start, end) -> {
          if (!runInPlace(loop, result, operands, (int) start, (int) end)) {
            runInTiles(loop, result, operands, (int) start, (int) end);
          }
        });
  }

  static IllegalArgumentException undefined(Object op, String operands) {
    return new IllegalArgumentException(op + " is not defined for " + operands);
  }

  private static boolean runInPlace(
      Loop loop, Elements result, Elements[] operands, int start, int end) {
    Object out = result.array();
    if (out == null) {
      return false;
    }
    Object[] arrays = new Object[operands.length];
    for (int i = 0; i < operands.length; i++) {
      Object array = operands[i].array();
      if (array == null) {
        return false;
      }
      arrays[i] = array;
    }
    loop.run(arrays, out, start, end);
    return true;
  }

  private static void runInTiles(
      Loop loop, Elements result, Elements[] operands, int start, int end) {
    int length = Math.min(Elements.TILE, end - start);
    Object out = PrimitiveArrays.allocate(result.dtype(), length);
    Object[] tiles = new Object[operands.length];
    for (int i = 0; i < operands.length; i++) {
      tiles[i] = PrimitiveArrays.allocate(operands[i].dtype(), length);
    }
    for (int offset = start; offset < end; ) {
      int count = Math.min(length, end - offset);
      for (int i = 0; i < operands.length; i++) {
        if (offset == start || !operands[i].isUniform()) {
          operands[i].read(offset, tiles[i], 0, count);
        }
      }
      loop.run(tiles, out, 0, count);
      result.write(offset, out, 0, count);
      offset += count;
    }
  }
}
