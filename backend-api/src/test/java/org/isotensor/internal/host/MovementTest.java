package org.isotensor.internal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.internal.host.Fixtures.THREE_THREADS;
import static org.isotensor.internal.host.Fixtures.assertElements;
import static org.isotensor.internal.host.Fixtures.doubles;
import static org.isotensor.internal.host.Fixtures.operand;
import static org.isotensor.internal.host.Fixtures.random;
import static org.isotensor.internal.host.Fixtures.run;
import static org.isotensor.internal.host.Fixtures.shape;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.TestEngine;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.movement.ColumnMajor;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.Operand;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MovementTest {
  @ParameterizedTest
  @CsvSource({
    "3x5, 10",
    "1030x259, 10",
    "40000x3, 10",
    "3x40000, 10",
    "5000x4x5, 021",
    "70x60x3, 102",
    "3x33x4x40, 0213",
    "2x3x1100, 102",
    "7x300x1x45, 3120",
    "3x4x2x5x3x4x2x7, 52706143"
  })
  void transposes(String dims, String axes) {
    Shape shape = shape(dims);
    int[] permutation = axes.chars().map(digit -> digit - '0').toArray();
    Shape result = Shape.of(Arrays.stream(permutation).mapToLong(shape::dim).toArray());
    int[] sources = sources(shape, permutation);
    for (DType dtype : DType.values()) {
      Operand<Object> x = random(dtype, shape, 8);
      double[] values = doubles(x.handle());
      assertElements(
          run(k -> k.transpose(x, permutation, result)), result, i -> values[sources[i]]);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"7", "2x3", "1030x259", "259x1030", "31x1x45x67", "2x3x4x5x2x3x4x5"})
  void copiesColumnMajorBuffersOfEveryKind(String dims) {
    Shape shape = shape(dims);
    int size = (int) shape.size();
    int[] sources =
        sources(shape, IntStream.range(0, shape.rank()).map(i -> shape.rank() - 1 - i).toArray());
    for (boolean lendsArrays : new boolean[] {true, false}) {
      TestEngine engine = new TestEngine(lendsArrays);
      for (FloatBuffer buffer : buffers(size + 3)) {
        buffer.position(2).limit(2 + size);
        Operand<Object> copy = operand(DType.FLOAT32, shape, i -> -1);

        new ViewKernels<>(engine, THREE_THREADS)
            .copy(
                operand(DType.FLOAT32, shape, i -> i),
                Strides.rowMajor(shape).reversed(),
                Elements.of(DType.FLOAT32, buffer, size));
        ColumnMajor.write(
            engine,
            THREE_THREADS,
            Elements.of(copy.dtype(), buffer.asReadOnlyBuffer(), buffer.remaining()),
            copy);

        assertThat(buffer.position()).isEqualTo(2);
        assertElements(sources, shape, i -> buffer.get(2 + i));
        assertElements(copy.handle(), shape, i -> i);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 70000, 3", "9000, 3, 5", "40, 1500, 300"})
  void concatenates(int rows, int left, int right) {
    int width = 2 * left + right;
    Operand<Object> a = operand(DType.INT32, Shape.of(rows, left), i -> i);
    Operand<Object> b = operand(DType.INT32, Shape.of(rows, right), i -> -i);
    Shape result = Shape.of(rows, width);

    assertElements(
        run(k -> k.concat(List.of(a, b, a), result)),
        result,
        i -> {
          int row = i / width;
          int column = i % width % (left + right);
          return column < left ? row * left + column : -(row * right + column - left);
        });
  }

  @Test
  void copiesKeepTheBitsOfNaN() {
    int bits = 0xffc12345;
    float[] values = new float[3000];
    Arrays.fill(values, Float.intBitsToFloat(bits));
    Operand<Object> x = new Operand<>(values, DType.FLOAT32, Shape.of(1, 60, 50));
    Operand<Object> mask = random(DType.BOOL, x.shape(), 9);

    for (Object copy :
        List.of(
            run(k -> k.flip(x)),
            run(k -> k.transpose(x, new int[] {0, 2, 1}, Shape.of(1, 50, 60))),
            run(k -> k.where(mask, x, x, x.shape())),
            run(k -> k.constant(DType.FLOAT32, x.shape(), values[0])))) {
      assertThat(Float.floatToRawIntBits(((float[]) copy)[2999])).isEqualTo(bits);
    }
  }

  private static List<FloatBuffer> buffers(int capacity) {
    return List.of(
        FloatBuffer.allocate(capacity + 5).position(5).slice(),
        ByteBuffer.allocate(4 * capacity).order(ByteOrder.BIG_ENDIAN).asFloatBuffer(),
        ByteBuffer.allocateDirect(4 * capacity).order(ByteOrder.BIG_ENDIAN).asFloatBuffer(),
        ByteBuffer.allocateDirect(4 * capacity).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer());
  }

  /** Returns, for each element of a transposed tensor, its offset in the original. */
  private static int[] sources(Shape shape, int[] permutation) {
    int[] dims = shape.toIntArray();
    int[] index = new int[dims.length];
    int[] sources = new int[(int) shape.size()];
    for (int i = 0; i < sources.length; i++) {
      for (int axis = dims.length - 1, rest = i; axis >= 0; axis--) {
        index[permutation[axis]] = rest % dims[permutation[axis]];
        rest /= dims[permutation[axis]];
      }
      for (int axis = 0; axis < dims.length; axis++) {
        sources[i] = sources[i] * dims[axis] + index[axis];
      }
    }
    return sources;
  }
}
