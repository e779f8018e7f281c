package org.isotensor.internal.host.product;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Buffers;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.BFloat16;
import org.isotensor.internal.shape.Float16;
import org.isotensor.internal.shape.Strides;

/** Forces each route of the product, both ways round, and compares its bits with the definition. */
final class RouteSweep {
  static final String DONE = "routes that agree with the definition: ";

  /** On both sides of every tile, band, chain, slab and block: batch, m, k and n. */
  private static final int[][] SIZES = {
    {1, 1, 1, 1},
    {3, 5, 3, 7},
    {2, 7, 4, 33},
    {1, 13, 257, 31},
    {1, 49, 515, 64},
    {2, 66, 33, 9},
    {1, 1, 1030, 70},
    {1, 2, 5, 4200},
    {1, 3, 9, 1100},
    {1, 1100, 6, 3},
    {1, 2, 66_000, 1}
  };

  /** With a narrow left operand: on both sides of a group, band, block, step, chain and slab. */
  private static final int[][] NARROW_SIZES = {
    {1, 1, 1, 1},
    {2, 31, 16, 3},
    {1, 32, 263, 2},
    {1, 33, 528, 1},
    {1, 257, 16, 2},
    {1, 500, 9, 1},
    {1, 35, 2064, 1},
    {1, 17, 2051, 2},
    {1, 40, 24, 33}
  };

  private enum Layout {
    ROWS,
    COLUMNS,
    PADDED_ROWS,
    SPACED,
    REVERSED_ROWS
  }

  private final SplittableRandom random = new SplittableRandom(7);
  private final Workers workers = new Workers(3);
  private final Set<Route> ranOnFloats = new HashSet<>();

  private RouteSweep() {}

  /** Takes "wide", "narrow" or "all", for the dtypes of the left operand. */
  public static void main(String[] args) {
    System.out.println(DONE + run(args[0]));
  }

  /** Returns the number of routes that it has run for float32. */
  static int run(String dtypes) {
    RouteSweep sweep = new RouteSweep();
    try (Workers unused = sweep.workers) {
      if (!dtypes.equals("narrow")) {
        for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64, DType.INT64)) {
          sweep.check(dtype, dtype, SIZES);
        }
      }
      if (!dtypes.equals("wide")) {
        for (DType narrow : List.of(DType.FLOAT16, DType.BFLOAT16, DType.INT8)) {
          sweep.check(DType.FLOAT32, narrow, NARROW_SIZES);
          sweep.checkEveryWeight(narrow);
        }
      }
    }
    return sweep.ranOnFloats.size();
  }

  private void check(DType dtype, DType ofLeft, int[][] sizes) {
    Layout[] layouts = Layout.values();
    for (int[] size : sizes) {
      int shift = random.nextInt(layouts.length);
      for (int i = 0; i < layouts.length; i++) {
        Strides inA = strides(layouts[i], size[0], size[1], size[2]);
        Strides inB = strides(layouts[(i + shift) % layouts.length], size[0], size[2], size[3]);
        check(dtype, ofLeft, values(ofLeft, inA), inA, inB);
      }
    }
  }

  /** Each value has a row of its own, so that no NaN hides another, and its place there varies. */
  private void checkEveryWeight(DType narrow) {
    int count = 1 << (Byte.SIZE * narrow.byteSize());
    double[] weights = new double[8 * count];
    for (int bits = 0; bits < count; bits++) {
      weights[8 * bits + random.nextInt(8)] =
          switch (narrow) {
            case FLOAT16 -> Float16.widen((short) bits);
            case BFLOAT16 -> BFloat16.widen((short) bits);
            default -> (byte) bits;
          };
    }
    Strides inA = strides(Layout.ROWS, 1, count, 8);
    check(DType.FLOAT32, narrow, weights, inA, strides(Layout.ROWS, 1, 8, 1));
  }

  private void check(DType dtype, DType ofLeft, double[] a, Strides inA, Strides inB) {
    double[] b = values(dtype, inB);
    double[] expected = definition(dtype, a, inA, b, inB);
    for (Plan plan : plans(dtype)) {
      boolean isNarrowRoute = plan.route() instanceof NarrowRoute;
      // The other routes see narrow elements only as floats, so their sizes need no second sweep.
      if (isNarrowRoute
          ? ofLeft == dtype || plan.isTransposed() || inA.stride(2) != 1
          : ofLeft != dtype && inA.size() > 1000) {
        continue;
      }
      for (boolean inArray : isNarrowRoute ? List.of(true, false) : List.of(random.nextBoolean())) {
        Elements result =
            hold(dtype, random.doubles(expected.length).toArray(), random.nextBoolean());
        new Matmul(hold(ofLeft, a, inArray), inA, hold(dtype, b, random.nextBoolean()), inB, result)
            .run(workers, plan);
        if (!Arrays.equals((double[]) result.as(DType.FLOAT64).readWhole(workers), expected)) {
          throw new AssertionError(
              "%s: %s %s by %s, %s".formatted(dtype, ofLeft, describe(inA), describe(inB), plan));
        }
        if (dtype == DType.FLOAT32) {
          ranOnFloats.add(plan.route());
        }
      }
    }
  }

  private static String describe(Strides strides) {
    return strides.shape() + " with strides " + Arrays.toString(strides.strides());
  }

  /** A high cost shares even a small product among the threads. */
  private List<Plan> plans(DType dtype) {
    List<Plan> plans = new ArrayList<>();
    for (Route route : Plan.routes(dtype)) {
      plans.add(new Plan(route, /* isTransposed= */ false, random.nextBoolean() ? 1 : 1e9));
      plans.add(new Plan(route, /* isTransposed= */ true, random.nextBoolean() ? 1 : 1e9));
    }
    return plans;
  }

  private static Strides strides(Layout layout, int batch, int rows, int columns) {
    return switch (layout) {
      case ROWS -> Strides.rowMajor(Shape.of(batch, rows, columns));
      case COLUMNS -> Strides.rowMajor(Shape.of(batch, columns, rows)).swapped();
      case PADDED_ROWS ->
          Strides.rowMajor(Shape.of(batch, rows, columns + 3)).slice(2, 3, 1, columns);
      case SPACED -> Strides.rowMajor(Shape.of(batch, rows, 2L * columns)).slice(2, 1, 2, columns);
      case REVERSED_ROWS ->
          Strides.rowMajor(Shape.of(batch, rows, columns)).slice(1, rows - 1, -1, rows);
    };
  }

  private double[] values(DType dtype, Strides strides) {
    int row = strides.stride(1) < 0 ? 0 : strides.dim(1) - 1;
    int count = index(strides, strides.dim(0) - 1, row, strides.dim(2) - 1) + 1;
    double bound = dtype == DType.INT8 ? 130 : 9;
    Elements held = hold(dtype, random.doubles(count, -bound, bound).toArray(), true);
    return (double[]) held.as(DType.FLOAT64).readWhole(workers);
  }

  /** Returns them in an array, or else out of reach, as in a native engine. */
  private static Elements hold(DType dtype, double[] values, boolean inArray) {
    Object array = PrimitiveArrays.allocate(dtype, values.length);
    Elements.of(DType.FLOAT64, values).as(dtype).read(0, array, 0, values.length);
    return inArray
        ? Elements.of(dtype, array)
        : Elements.of(dtype, Buffers.wrap(array), values.length);
  }

  private static double[] definition(
      DType dtype, double[] a, Strides inA, double[] b, Strides inB) {
    int m = inA.dim(1);
    int k = inA.dim(2);
    int n = inB.dim(2);
    boolean single = dtype == DType.FLOAT32;
    double[] totals = new double[inA.dim(0) * m * n];
    for (int i = 0; i < totals.length; i++) {
      for (int start = 0; start < k; start += 256) {
        double chain = 0;
        for (int p = start; p < Math.min(k, start + 256); p++) {
          double x = a[index(inA, i / n / m, i / n % m, p)];
          double y = b[index(inB, i / n / m, p, i % n)];
          chain = single ? Math.fma((float) x, (float) y, (float) chain) : Math.fma(x, y, chain);
        }
        totals[i] = single ? (float) totals[i] + (float) chain : totals[i] + chain;
      }
    }
    return totals;
  }

  private static int index(Strides in, int matrix, int row, int column) {
    return in.origin() + matrix * in.stride(0) + row * in.stride(1) + column * in.stride(2);
  }
}
