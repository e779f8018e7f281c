package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.NarrowFloat;

/**
 * An immutable row-major array of any dtype. Each element is a {@code long} cell: an integer's
 * value, 0 or 1 for a boolean, or a float's bits as a {@code double}.
 */
public final class Dense {
  private static final int MOST_ELEMENTS_SHOWN = 6;

  private final DType dtype;
  private final int[] dims;
  private final long[] cells;

  private Dense(DType dtype, int[] dims, long[] cells) {
    this.dtype = dtype;
    this.dims = dims.clone();
    this.cells = cells;
  }

  public static Dense ofCells(DType dtype, int[] dims, IntToLongFunction cell) {
    long[] cells = new long[Dims.size(dims)];
    Arrays.setAll(cells, cell);
    return new Dense(dtype, dims, cells);
  }

  /** Converts each value to the dtype as Java's casts do. */
  public static Dense ofReals(DType dtype, int[] dims, IntToDoubleFunction value) {
    return ofCells(dtype, dims, i -> cellOf(dtype, value.applyAsDouble(i)));
  }

  /** Converts each value to the dtype as Java's casts do. */
  public static Dense ofIntegers(DType dtype, int[] dims, IntToLongFunction value) {
    return ofCells(dtype, dims, i -> cellOf(dtype, value.applyAsLong(i)));
  }

  public static Dense ofBooleans(int[] dims, IntPredicate value) {
    return ofCells(DType.BOOL, dims, i -> value.test(i) ? 1 : 0);
  }

  public static Dense vector(DType dtype, double... values) {
    return ofReals(dtype, Dims.of(values.length), i -> values[i]);
  }

  public static Dense integers(DType dtype, long... values) {
    return ofIntegers(dtype, Dims.of(values.length), i -> values[i]);
  }

  public static Dense filled(DType dtype, double value, int... dims) {
    return ofReals(dtype, dims, i -> value);
  }

  /** Draws ordinary floats, integers of every size, or booleans. */
  public static Dense random(DType dtype, int[] dims, RandomGenerator random) {
    int width = dtype.byteSize() * Byte.SIZE;
    return switch (dtype) {
      case FLOAT32, FLOAT64, FLOAT16, BFLOAT16 ->
          ofReals(dtype, dims, i -> -3 + 6 * random.nextDouble());
      case INT32, INT64, INT8, UINT8 ->
          ofIntegers(
              dtype, dims, i -> random.nextLong() >> (Long.SIZE - 1 - random.nextInt(width)));
      case BOOL -> ofBooleans(dims, i -> random.nextBoolean());
    };
  }

  static Dense byIndex(DType dtype, int[] dims, ToLongFunction<int[]> cell) {
    return ofCells(dtype, dims, i -> cell.applyAsLong(Dims.unravel(i, dims)));
  }

  /** Converts a value to a cell of the dtype as Java's casts do. */
  public static long cellOf(DType dtype, double value) {
    return switch (dtype) {
      case FLOAT32 -> Double.doubleToRawLongBits((float) value);
      case FLOAT64 -> Double.doubleToRawLongBits(value);
      case INT32 -> (int) value;
      case INT64 -> (long) value;
      case BOOL -> value != 0 ? 1 : 0;
      case FLOAT16, BFLOAT16 -> Double.doubleToRawLongBits(NarrowFloat.of(dtype).round(value));
      case INT8, UINT8 -> Elements.bitsOf(dtype, value);
    };
  }

  private static long cellOf(DType dtype, long value) {
    return switch (dtype) {
      case FLOAT32 -> Double.doubleToRawLongBits((float) value);
      case FLOAT64 -> Double.doubleToRawLongBits((double) value);
      case INT32 -> (int) value;
      case INT64 -> value;
      case BOOL -> value != 0 ? 1 : 0;
      case FLOAT16, BFLOAT16 -> {
        NarrowFloat format = NarrowFloat.of(dtype);
        yield Double.doubleToRawLongBits(format.value(format.bits(value)));
      }
      case INT8 -> (byte) value;
      case UINT8 -> value & 0xff;
    };
  }

  public DType dtype() {
    return dtype;
  }

  public int[] dims() {
    return dims.clone();
  }

  public int rank() {
    return dims.length;
  }

  public int size() {
    return cells.length;
  }

  public int dim(int axis) {
    return dims[axis(axis)];
  }

  /** Resolves an axis that may count from the end. */
  int axis(int axis) {
    return axis < 0 ? axis + rank() : axis;
  }

  public long cell(int flat) {
    return cells[flat];
  }

  /** Returns the cell at an index into any shape that this array broadcasts to. */
  long cellAt(int... index) {
    return cells[Dims.ravel(index, dims)];
  }

  public double real(int flat) {
    return dtype.isFloat() ? Double.longBitsToDouble(cells[flat]) : (double) cells[flat];
  }

  public Dense reshape(int... newDims) {
    if (Dims.size(newDims) != size()) {
      throw new IllegalArgumentException(this + " does not fill " + Arrays.toString(newDims));
    }
    return new Dense(dtype, newDims, cells);
  }

  public Dense cast(DType target) {
    return dtype.isFloat()
        ? ofReals(target, dims, this::real)
        : ofIntegers(target, dims, this::cell);
  }

  /** Returns a copy with one element replaced. */
  public Dense with(int flat, double value) {
    long[] copy = cells.clone();
    copy[flat] = cellOf(dtype, value);
    return new Dense(dtype, dims, copy);
  }

  public Shape shape() {
    return Shape.of(Dims.longs(dims));
  }

  public static Dense read(Tensor tensor) {
    return of(Elements.of(tensor), tensor.shape().toIntArray());
  }

  /** Takes as many elements as the shape holds. */
  public static Dense of(Elements elements, int... dims) {
    DType dtype = elements.dtype();
    return dtype.isFloat()
        ? ofReals(dtype, dims, elements::value)
        : ofCells(dtype, dims, elements::bits);
  }

  public Tensor upload(Backend backend) {
    return toElements().upload(backend, shape());
  }

  public Elements toElements() {
    return Elements.ofBits(
        dtype, size(), i -> dtype.isFloat() ? Elements.bitsOf(dtype, real(i)) : cells[i]);
  }

  private String show(int flat) {
    return switch (dtype) {
      case FLOAT32, FLOAT16, BFLOAT16 -> Float.toString((float) real(flat));
      case FLOAT64 -> Double.toString(real(flat));
      case INT32, INT64, INT8, UINT8 -> Long.toString(cells[flat]);
      case BOOL -> Boolean.toString(cells[flat] != 0);
    };
  }

  @Override
  public String toString() {
    String type = dtype + Arrays.toString(dims);
    if (size() == 0 || size() > MOST_ELEMENTS_SHOWN) {
      return type;
    }
    return IntStream.range(0, size())
        .mapToObj(this::show)
        .collect(Collectors.joining(", ", type + " {", "}"));
  }
}
