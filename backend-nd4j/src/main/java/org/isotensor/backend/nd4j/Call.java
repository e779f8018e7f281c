package org.isotensor.backend.nd4j;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import org.isotensor.DType;

/**
 * One operation in progress, and the steps that operations are composed of. It owns every step's
 * result, and frees all but the one that is kept.
 */
final class Call implements AutoCloseable {
  /** Long enough to hide the cost of a native call, and short enough to stay in the cache. */
  private static final long TILE = 1 << 17;

  final ShapeRecords records;

  private final AtomicLong live;
  private final List<Memory> blocks = new ArrayList<>();

  Call(AtomicLong live, ShapeRecords records) {
    this.records = records;
    this.live = live;
  }

  /** Hands over a result that fills a block of this call. */
  View keep(View result) {
    if (!blocks.remove(result.memory)) {
      throw new IllegalStateException("nd4j: a result shares the memory of an operand");
    }
    return View.owning(result.memory, result.dtype, result.dims);
  }

  View allocate(DType dtype, long... dims) {
    Memory memory = new Memory(View.size(dims) * dtype.byteSize(), live);
    blocks.add(memory);
    return View.owning(memory, dtype, dims);
  }

  View scalar(DType dtype, Number value) {
    View scalar = allocate(dtype);
    scalar
        .elements()
        .write(
            0,
            switch (dtype) {
              case FLOAT32 -> FloatBuffer.wrap(new float[] {value.floatValue()});
              case FLOAT64 -> DoubleBuffer.wrap(new double[] {value.doubleValue()});
              case INT32 -> IntBuffer.wrap(new int[] {value.intValue()});
              case INT64 -> LongBuffer.wrap(new long[] {value.longValue()});
              case BOOL -> ByteBuffer.wrap(new byte[] {value.byteValue()});
              case FLOAT16, BFLOAT16, INT8, UINT8 -> throw Native.noKernel(dtype);
            });
    return scalar;
  }

  /** Returns a dense copy of any view. */
  View copy(View x) {
    return convert(x, x.dtype);
  }

  /** Converts as C does, so a float must be within the range of an integer dtype. */
  View convert(View x, DType dtype) {
    View z = allocate(dtype, x.dims);
    Transform.ASSIGN.run(x, z);
    return z;
  }

  /** Returns a new dense array of {@code x} broadcast to {@code dims}. */
  View repeat(View x, long... dims) {
    if (x.size() > 1) {
      return copy(x.broadcast(dims));
    }
    View z = allocate(x.dtype, dims);
    Pairwise.SECOND.run(z, x, z);
    return z;
  }

  View map(Transform function, View x) {
    View z = allocate(x.dtype, x.dims);
    function.run(x, z);
    return z;
  }

  View zip(Pairwise function, View x, double y) {
    return zip(function, x, scalar(x.dtype, y));
  }

  /** Combines dense views, which broadcast. */
  View zip(Pairwise function, View x, View y) {
    long[] dims = broadcastDims(x, y);
    long size = View.size(dims);
    DType dtype = function.isTest ? DType.BOOL : x.dtype;
    boolean repeats = y.size() > 1 && Math.min(x.size(), y.size()) < size;
    if (repeats && function.broadcasts(records, x, y)) {
      View z = allocate(dtype, dims);
      function.broadcast(x, y, z);
      return z;
    }
    View left = x.size() == size ? x : repeat(x, dims);
    View right = y.size() == size || y.size() == 1 ? y : repeat(y, dims);
    View z = x.size() < size && !function.isTest ? left : allocate(dtype, dims);
    function.run(left, right, z);
    return z;
  }

  /** Reduces axis 1 of {@code [outer, n, inner]}. */
  View reduce(Reduction reduction, View x, DType dtype) {
    View z = allocate(dtype, x.dims[0], x.dims[2]);
    reduction.run(x, z);
    return z;
  }

  boolean any(View conditions) {
    View answer = allocate(DType.BOOL);
    Reduction.ANY.run(conditions, answer);
    return answer.elements().get(0).byteValue() != 0;
  }

  /**
   * Evaluates an element-wise formula of many steps piece by piece, so that the steps take little
   * memory however large the operands are. The operands broadcast; the result is of {@code dtype}.
   */
  View tiled(DType dtype, BiFunction<Call, View[], View> formula, View... operands) {
    long[] dims = broadcastDims(operands);
    long size = View.size(dims);
    if (size <= TILE) {
      return formula.apply(this, operands).reshape(dims);
    }
    View[] whole = new View[operands.length];
    Arrays.setAll(
        whole,
        i ->
            operands[i].size() == size || operands[i].size() == 1
                ? operands[i]
                : repeat(operands[i], dims));
    View z = allocate(dtype, dims);
    for (long start = 0; start < size; start += TILE) {
      long length = Math.min(TILE, size - start);
      View[] tiles = new View[whole.length];
      for (int i = 0; i < whole.length; i++) {
        tiles[i] = whole[i].size() == 1 ? whole[i].reshape() : whole[i].part(start, length);
      }
      try (Call tile = nested()) {
        Transform.ASSIGN.run(formula.apply(tile, tiles).flat(), z.part(start, length));
      }
    }
    return z;
  }

  /** Returns a call for steps that can be freed before this one ends. */
  Call nested() {
    return new Call(live, records);
  }

  @Override
  public void close() {
    blocks.forEach(Memory::free);
  }

  /** The views have one rank, apart from those of rank 0. */
  private static long[] broadcastDims(View... views) {
    long[] dims = {};
    for (View view : views) {
      if (dims.length == 0) {
        dims = view.dims.clone();
      }
      for (int axis = 0; axis < view.dims.length; axis++) {
        dims[axis] = Math.max(dims[axis], view.dims[axis]);
      }
    }
    return dims;
  }
}
