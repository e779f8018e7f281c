package org.isotensor.tck.internal.coverage;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Expect;

/**
 * A float32 tensor of one value, but for a few marks. It passes through the heap in small pieces.
 *
 * @param marks the other values, by row-major position
 */
record Sparse(Shape shape, float background, NavigableMap<Long, Float> marks) {
  private static final int PIECE = 1 << 17;

  static Sparse filled(float background, long... dims) {
    return new Sparse(Shape.of(dims), background, new TreeMap<>());
  }

  Sparse with(long position, float value) {
    NavigableMap<Long, Float> more = new TreeMap<>(marks);
    more.put(position, value);
    return new Sparse(shape, background, more);
  }

  /** Returns the marks at other positions of another shape. */
  Sparse moved(LongUnaryOperator position, long... dims) {
    NavigableMap<Long, Float> moved = new TreeMap<>();
    marks.forEach((at, value) -> moved.put(position.applyAsLong(at), value));
    return new Sparse(Shape.of(dims), background, moved);
  }

  Tensor upload(Backend backend) {
    float[] piece = new float[PIECE];
    return backend.tensorFrom(
        shape,
        DType.FLOAT32,
        sink -> {
          for (long offset = 0; offset < shape.size(); offset += PIECE) {
            sink.put(FloatBuffer.wrap(piece, 0, fill(piece, offset)));
          }
        });
  }

  /** Requires a tensor to have these values; a zero may have either sign. */
  void require(Expect expect, Tensor actual) {
    Expect elements = expect.type(DType.FLOAT32, shape, actual);
    float[] expected = new float[PIECE];
    float[] read = new float[PIECE];
    for (long offset = 0; offset < shape.size(); offset += PIECE) {
      int count = fill(expected, offset);
      actual.read(offset, FloatBuffer.wrap(read, 0, count));
      int at = FloatBuffer.wrap(expected, 0, count).mismatch(FloatBuffer.wrap(read, 0, count));
      if (at >= 0) {
        throw elements.badElement(offset + at, shape.size(), expected[at], read[at]);
      }
    }
  }

  /** Puts the elements from an offset on into a piece, and returns how many there are. */
  private int fill(float[] piece, long offset) {
    Arrays.fill(piece, background);
    for (Map.Entry<Long, Float> mark : marks.subMap(offset, offset + PIECE).entrySet()) {
      piece[(int) (mark.getKey() - offset)] = mark.getValue();
    }
    return (int) Math.min(PIECE, shape.size() - offset);
  }
}
