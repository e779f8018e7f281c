package org.isotensor.internal.host.product;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Buffers;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.parallel.Workers;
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

  private enum Layout {
    ROWS,
    COLUMNS,
    PADDED_ROWS,
    SPACED
  }

  private final SplittableRandom random = new SplittableRandom(7);
  private final Workers workers = new Workers(3);

  private RouteSweep() {}

  public static void main(String[] args) {
    System.out.println(DONE + run());
  }

  /** Returns the number of routes for float32. */
  static int run() {
    RouteSweep sweep = new RouteSweep();
    try (Workers unused = sweep.workers) {
      for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64, DType.INT64)) {
        for (int[] size : SIZES) {
          Layout[] layouts = Layout.values();
          int shift = sweep.random.nextInt(layouts.length);
          for (int i = 0; i < layouts.length; i++) {
            sweep.check(dtype, size, layouts[i], layouts[(i + shift) % layouts.length]);
          }
        }
      }
    }
    return Plan.routes(DType.FLOAT32).size();
  }

  private void check(DType dtype, int[] size, Layout left, Layout right) {
    Strides inA = strides(left, size[0], size[1], size[2]);
    Strides inB = strides(right, size[0], size[2], size[3]);
    double[] a = values(dtype, inA);
    double[] b = values(dtype, inB);
    double[] expected = definition(dtype, a, inA, b, inB);
    for (Plan plan : plans(dtype)) {
      Elements result = hold(dtype, random.doubles(expected.length).toArray());
      new Matmul(hold(dtype, a), inA, hold(dtype, b), inB, result).run(workers, plan);
      double[] actual = (double[]) result.as(DType.FLOAT64).readWhole(workers);
      if (!Arrays.equals(actual, expected)) {
        throw new AssertionError(
            "%s: %s %s by %s %s, %s".formatted(dtype, left, inA.shape(), right, inB.shape(), plan));
      }
    }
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
    };
  }

  private double[] values(DType dtype, Strides strides) {
    int last = index(strides, strides.dim(0) - 1, strides.dim(1) - 1, strides.dim(2) - 1);
    return random
        .doubles(last + 1, -9, 9)
        .map(x -> dtype == DType.FLOAT32 ? (float) x : dtype.isFloat() ? x : Math.rint(x) + 0.0)
        .toArray();
  }

  /** Returns them in an array, or half of the time out of reach, as in a native engine. */
  private Elements hold(DType dtype, double[] values) {
    Object array = PrimitiveArrays.allocate(dtype, values.length);
    Elements.of(DType.FLOAT64, values).as(dtype).read(0, array, 0, values.length);
    return random.nextBoolean()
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
