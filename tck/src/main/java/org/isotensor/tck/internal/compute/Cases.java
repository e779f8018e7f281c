package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT32;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Rounding;

/**
 * Makes one family's operands for one dtype, from a seed, and hands on each case as it is stated.
 */
final class Cases {
  static final double NAN = Double.NaN;
  static final double INF = Double.POSITIVE_INFINITY;

  /** Rows and columns past the engines' thresholds for threads, and no multiple of a vector. */
  static final int ROWS = 151;

  static final int COLUMNS = 467;

  private static final double NAN_WITH_PAYLOAD = Double.longBitsToDouble(0xfff8_1234_0000_0000L);

  private final DType dtype;
  private final int maxRank;
  private final int seed;
  private final Random random;
  private final Consumer<Case> sink;

  Cases(DType dtype, int maxRank, int seed, Consumer<Case> sink) {
    this.dtype = dtype;
    this.maxRank = maxRank;
    this.seed = seed;
    this.random = new Random(seed);
    this.sink = sink;
  }

  DType dtype() {
    return dtype;
  }

  boolean isNarrow() {
    return Samples.isNarrow(dtype);
  }

  int maxRank() {
    return maxRank;
  }

  Random random() {
    return random;
  }

  /** The call must agree with the reference. */
  void add(Op op, Dense... operands) {
    sink.accept(new Case(op, List.of(operands), null, null, seed));
  }

  /** The call must give this answer, whose zeros may have either sign. */
  void gives(Dense answer, Op op, Dense... operands) {
    gives(Expected.equal(answer), op, operands);
  }

  void gives(Expected answer, Op op, Dense... operands) {
    sink.accept(new Case(op, List.of(operands), answer, null, seed));
  }

  void refused(Op op, Dense... operands) {
    sink.accept(new Case(op, List.of(operands), null, IllegalArgumentException.class, seed));
  }

  void undefined(Op op, Dense... operands) {
    sink.accept(new Case(op, List.of(operands), null, ArithmeticException.class, seed));
  }

  Dense vector(double... values) {
    return Dense.vector(dtype, values);
  }

  Dense integers(long... values) {
    return Dense.integers(dtype, values);
  }

  Dense scalar(double value) {
    return filled(value);
  }

  Dense filled(double value, int... dims) {
    return Dense.filled(dtype, value, dims);
  }

  Dense uniform(double min, double max, int... dims) {
    return Dense.ofReals(dtype, dims, i -> min + (max - min) * random.nextDouble());
  }

  /** Returns ordinary floats, or integers of every size. */
  Dense values(int... dims) {
    return Dense.random(dtype, dims, random);
  }

  /** Returns {@link #values} among which are floats that only a true copy keeps. */
  Dense fragile(int... dims) {
    double subnormal = Rounding.smallestNormal(dtype) / 8;
    return sprinkled(values(dims), 3, NAN_WITH_PAYLOAD, -0.0, subnormal, -subnormal, INF, -INF);
  }

  /** Returns values of which many are equal. */
  Dense tied(int... dims) {
    return Dense.ofReals(dtype, dims, i -> random.nextInt(3) * (random.nextBoolean() ? 1.0 : -1.0));
  }

  /** Replaces about one in {@code spacing} floats by special values, and leaves other dtypes. */
  Dense sprinkled(Dense x, int spacing, double... special) {
    if (!dtype.isFloat()) {
      return x;
    }
    return Dense.ofReals(
        dtype,
        x.dims(),
        i -> random.nextInt(spacing) == 0 ? special[random.nextInt(special.length)] : x.real(i));
  }

  /** Returns a vector of the values at which arithmetic tends to go wrong. */
  Dense edges() {
    if (dtype.isFloat()) {
      double max = Rounding.largest(dtype);
      double min = Rounding.smallestNormal(dtype);
      return vector(
          NAN, INF, -INF, 0, -0.0, 1, -1, 0.5, -0.5, 2, -2, 2.5, -2.5, 3, -7, 0.1, 1e-20, 1e10, max,
          -max, min);
    }
    if (dtype == BOOL) {
      return vector(0, 1);
    }
    if (isNarrow()) {
      return integers(0, 1, -1, 2, -2, 3, -7, 10, 126, 127, -127, -128);
    }
    long max = dtype == INT32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
    // The first integer that the float of the same width cannot hold.
    long inexact = dtype == INT32 ? (1 << 24) + 1 : (1L << 53) + 1;
    return integers(
        0, 1, -1, 2, -2, 3, -7, 10, inexact - 1, inexact, -inexact, max - 1, max, -max, -max - 1);
  }

  /** Returns a vector of all values of a narrow dtype. */
  Dense everyValue() {
    Elements all = Samples.everyValue(dtype);
    return Dense.of(all, all.size());
  }

  Dense mask(int... dims) {
    return Dense.random(BOOL, dims, random);
  }

  /** Returns indices of both signs into an axis of this length. */
  Dense indices(DType type, int length, int... dims) {
    return Dense.ofIntegers(type, dims, i -> random.nextInt(2 * length) - length);
  }

  /** Returns a small random shape without an empty axis. */
  int[] dims(int rank) {
    int longest = rank <= 2 ? 9 : rank <= 4 ? 4 : 2;
    return IntStream.range(0, rank)
        .map(a -> random.nextInt(6) == 0 ? 1 : 2 + random.nextInt(longest - 1))
        .toArray();
  }

  /** Returns a random shape of each rank from {@code least} to the engine's largest. */
  List<int[]> shapes(int least) {
    return shapes(least, maxRank);
  }

  List<int[]> shapes(int least, int most) {
    return IntStream.rangeClosed(least, most).mapToObj(this::dims).toList();
  }

  /** Returns a random shape that broadcasts to {@code dims}. */
  int[] broadcastable(int[] dims) {
    int dropped = random.nextBoolean() ? 0 : random.nextInt(dims.length + 1);
    return Arrays.stream(dims).skip(dropped).map(dim -> random.nextInt(3) == 0 ? 1 : dim).toArray();
  }

  /** Returns the engine's largest rank of axes, of lengths 1 and 2 in turn. */
  int[] alternating(int phase) {
    return IntStream.range(0, maxRank).map(a -> 1 + (a + phase) % 2).toArray();
  }

  /** Returns a random axis, which may count from the end. */
  int axis(int rank) {
    return random.nextInt(2 * rank) - rank;
  }

  /** Returns {@code count} different axes in random order, some counting from the end. */
  int[] axes(int rank, int count) {
    List<Integer> axes = new ArrayList<>(IntStream.range(0, rank).boxed().toList());
    Collections.shuffle(axes, random);
    return axes.stream().limit(count).mapToInt(a -> random.nextBoolean() ? a : a - rank).toArray();
  }
}
