package org.isotensor.internal.host.elementwise;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.parallel.Workers;

/**
 * Runs a loop over operands of the result's size. JDK 17 vectorises a loop only if all its arrays
 * share one index, so it gets either the tensors' own arrays, or tiles of all of them.
 */
public final class Elementwise {
  /** The cost of an operation that takes about as long as moving its elements. */
  public static final int CHEAP = 1;

  /** The cost of a function that takes many instructions. */
  static final int COSTLY = 8;

  /**
   * Computes {@code out[i]} from each operand's element {@code i}, for a range of {@code i}. The
   * result's array may also be an operand's.
   */
  @FunctionalInterface
  public interface Loop {
    void run(Object[] operands, Object out, int from, int to);
  }

  /** A {@link Loop} over one operand, with arrays of the type {@code A}. */
  @FunctionalInterface
  public interface Unary<A> {
    void run(A x, A out, int from, int to);
  }

  /** A {@link Loop} from two arrays of the type {@code A} to one of the type {@code R}. */
  @FunctionalInterface
  public interface Binary<A, R> {
    void run(A a, A b, R out, int from, int to);
  }

  /** Takes a tile of results that start at {@code offset}. */
  @FunctionalInterface
  private interface Sink {
    void accept(int offset, Object tile, int count);
  }

  private Elementwise() {}

  @SuppressWarnings("unchecked") // The caller picks the loop by the elements' dtype.
  static <A> Loop untyped(Unary<A> loop) {
    return (in, out, from, to) -> loop.run((A) in[0], (A) out, from, to);
  }

  @SuppressWarnings("unchecked") // The caller picks the loop by the elements' dtypes.
  static <A, R> Loop untyped(Binary<A, R> loop) {
    return (in, out, from, to) -> loop.run((A) in[0], (A) in[1], (R) out, from, to);
  }

  static void run(Workers workers, int cost, Loop loop, Elements result, Elements... operands) {
    if ((long) result.size() * cost <= Elements.CHUNK) {
      runRange(loop, result, operands, 0, result.size());
      return;
    }
    workers.forEach(
        result.size(),
        Elements.grain(cost),
        (start, end) -> runRange(loop, result, operands, (int) start, (int) end));
  }

  private static void runRange(
      Loop loop, Elements result, Elements[] operands, int start, int end) {
    if (!runInPlace(loop, result, operands, start, end)) {
      Sink sink = (offset, tile, count) -> result.write(offset, tile, 0, count);
      runInTiles(loop, result.dtype(), operands, start, end, sink);
    }
  }

  /** Returns results of the operands' dtype, which are computed whenever they are read. */
  static Elements view(Loop loop, Elements... operands) {
    return new Elements(operands[0].dtype(), operands[0].size()) {
      @Override
      public void read(int start, Object to, int at, int length) {
        Sink sink =
            (offset, tile, count) ->
                PrimitiveArrays.copy(tile, 0, to, at + (offset - start), count);
        runInTiles(loop, dtype(), operands, start, start + length, sink);
      }
    };
  }

  /** Serves any range with a loop whose own spare arrays must share the index, from 0. */
  static Loop onTiles(Loop loop, DType dtype) {
    return (in, out, from, to) -> {
      if (from == 0 && to <= Elements.TILE) {
        loop.run(in, out, 0, to);
        return;
      }
      Elements[] operands = new Elements[in.length];
      Arrays.setAll(operands, i -> Elements.of(dtype, in[i]));
      Sink sink = (offset, tile, count) -> PrimitiveArrays.copy(tile, 0, out, offset, count);
      runInTiles(loop, dtype, operands, from, to, sink);
    };
  }

  static IllegalArgumentException undefined(Object op, String operands) {
    return new IllegalArgumentException(op + " is not defined for " + operands);
  }

  /** One operand may lack an array, as a broadcast does: it is then staged in the result's. */
  private static boolean runInPlace(
      Loop loop, Elements result, Elements[] operands, int start, int end) {
    Object out = result.array();
    if (out == null) {
      return false;
    }
    Object[] arrays = new Object[operands.length];
    Elements staged = null;
    boolean isOutAnOperand = false;
    for (int i = 0; i < operands.length; i++) {
      Object array = operands[i].array();
      if (array != null) {
        arrays[i] = array;
        isOutAnOperand |= array == out;
      } else if (staged == null && operands[i].dtype() == result.dtype()) {
        arrays[i] = out;
        staged = operands[i];
      } else {
        return false;
      }
    }
    if (staged == null) {
      loop.run(arrays, out, start, end);
      return true;
    } else if (isOutAnOperand) {
      return false;
    }
    for (int offset = start, count; offset < end; offset += count) {
      count = Math.min(Elements.TILE, end - offset);
      staged.read(offset, out, offset, count);
      loop.run(arrays, out, offset, offset + count);
    }
    return true;
  }

  private static void runInTiles(
      Loop loop, DType dtype, Elements[] operands, int start, int end, Sink sink) {
    int length = Math.min(Elements.TILE, end - start);
    Object out = Scratch.take(dtype, length);
    Object[] tiles = new Object[operands.length];
    for (int i = 0; i < operands.length; i++) {
      tiles[i] = Scratch.take(operands[i].dtype(), length);
    }
    for (int offset = start, count; offset < end; offset += count) {
      count = Math.min(length, end - offset);
      for (int i = 0; i < operands.length; i++) {
        if (offset == start || !operands[i].isUniform()) {
          operands[i].read(offset, tiles[i], 0, count);
        }
      }
      loop.run(tiles, out, 0, count);
      sink.accept(offset, out, count);
    }
    for (int i = 0; i < operands.length; i++) {
      Scratch.give(operands[i].dtype(), tiles[i]);
    }
    Scratch.give(dtype, out);
  }
}
