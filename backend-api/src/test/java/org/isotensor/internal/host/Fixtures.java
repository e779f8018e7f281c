package org.isotensor.internal.host;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.TestEngine;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.Operand;

/** Operands for the kernels' tests, and the routes that each test takes. */
final class Fixtures {
  static final Workers ONE_THREAD = new Workers(1);
  static final Workers THREE_THREADS = new Workers(3);

  private Fixtures() {}

  /** Runs a kernel in place on one thread and through the engine on three; the bits must agree. */
  static Object run(Function<HostKernels<Object>, Object> kernel) {
    Object inPlace = kernel.apply(new HostKernels<>(new TestEngine(true), ONE_THREAD));
    Object copied = kernel.apply(new HostKernels<>(new TestEngine(false), THREE_THREADS));
    assertArrayEquals(new Object[] {inPlace}, new Object[] {copied}, "the two routes");
    return inPlace;
  }

  /** Asserts each element of a result. The two zeros count as equal. */
  static void assertElements(Object result, Shape shape, IntToDoubleFunction expected) {
    double[] values = IntStream.range(0, (int) shape.size()).mapToDouble(expected).toArray();
    assertArrayEquals(values, doubles(result), 0, shape.toString());
  }

  static double[] doubles(Object array) {
    double[] values = new double[Array.getLength(array)];
    if (array instanceof float[] floats) {
      Arrays.setAll(values, i -> floats[i]);
    } else if (array instanceof double[] doubles) {
      Arrays.setAll(values, i -> doubles[i]);
    } else if (array instanceof int[] ints) {
      Arrays.setAll(values, i -> ints[i]);
    } else if (array instanceof long[] longs) {
      Arrays.setAll(values, i -> (double) longs[i]);
    } else if (array instanceof short[] shorts) {
      Arrays.setAll(values, i -> shorts[i]);
    } else {
      Arrays.setAll(values, i -> ((byte[]) array)[i]);
    }
    return values;
  }

  static Operand<Object> operand(DType dtype, Shape shape, IntToDoubleFunction values) {
    Object array = PrimitiveArrays.allocate(dtype, (int) shape.size());
    for (int i = 0; i < shape.size(); i++) {
      double value = values.applyAsDouble(i);
      switch (dtype) {
        case FLOAT32 -> ((float[]) array)[i] = (float) value;
        case FLOAT64 -> ((double[]) array)[i] = value;
        case INT32 -> ((int[]) array)[i] = (int) value;
        case INT64 -> ((long[]) array)[i] = (long) value;
        case BOOL -> ((byte[]) array)[i] = (byte) ((int) value & 1);
        // Kernels that copy take these as bits.
        case FLOAT16, BFLOAT16 -> ((short[]) array)[i] = (short) value;
        case INT8, UINT8 -> ((byte[]) array)[i] = (byte) value;
      }
    }
    return new Operand<>(array, dtype, shape);
  }

  /** Returns the shape {@code [1, n, 1]}, which suits every kernel. */
  static Operand<Object> line(DType dtype, double... values) {
    return operand(dtype, Shape.of(1, values.length, 1), i -> values[i]);
  }

  /** Returns small whole numbers, whose sums and products are exact in every dtype. */
  static Operand<Object> random(DType dtype, Shape shape, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return operand(dtype, shape, i -> random.nextInt(-40, 41));
  }

  /** Parses dimensions such as {@code 2x3}. */
  static Shape shape(String text) {
    return Shape.of(Arrays.stream(text.split("x")).mapToLong(Long::parseLong).toArray());
  }

  /** Returns the row-major offset in {@code shape} that element {@code i} of a broadcast reads. */
  static int broadcastOffset(int i, Shape shape, Shape result) {
    long offset = 0;
    long stride = 1;
    long rest = i;
    for (int axis = shape.rank() - 1; axis >= 0; axis--) {
      offset += rest % result.dim(axis) % shape.dim(axis) * stride;
      rest /= result.dim(axis);
      stride *= shape.dim(axis);
    }
    return (int) offset;
  }
}
