package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.isotensor.DType;

/** The matrix product, batched and broadcasting, and the dense layer. */
public final class Matmul {
  private Matmul() {}

  public static Expected of(Dense a, Dense b) {
    if (a.rank() == 1) {
      return of(Movement.expandDims(a, 0), b).moved(y -> drop(y, b.rank() == 1 ? -1 : -2));
    }
    if (b.rank() == 1) {
      return of(a, Movement.expandDims(b, 1)).moved(y -> drop(y, -1));
    }
    int[] batch =
        Dims.broadcast(
            Arrays.copyOf(a.dims(), a.rank() - 2), Arrays.copyOf(b.dims(), b.rank() - 2));
    int m = a.dim(-2);
    int k = a.dim(-1);
    int n = b.dim(-1);
    Dense left = Movement.broadcastTo(a, Dims.splice(batch, batch.length, 0, m, k));
    Dense right = Movement.broadcastTo(b, Dims.splice(batch, batch.length, 0, k, n));
    int[] dims = Dims.splice(batch, batch.length, 0, m, n);
    IntUnaryOperator row = i -> i / n * k;
    IntUnaryOperator column = i -> i / (m * n) * k * n + i % n;
    DType dtype = a.dtype();
    if (!dtype.isFloat()) {
      return Expected.exact(
          Dense.ofIntegers(
              dtype, dims, i -> wrappingDot(left, row.applyAsInt(i), right, column.applyAsInt(i))));
    }
    double tolerance = Rounding.roundings(dtype, k + 1.0);
    return Expected.within(
        dtype,
        dims,
        i -> dot(left, row.applyAsInt(i), right, column.applyAsInt(i), k).within(tolerance));
  }

  /** Returns the dense layer, with weights {@code [out, in]} and a bias {@code [out]}. */
  public static Expected linear(Dense x, Dense weights, Dense bias) {
    int out = weights.dim(0);
    int in = weights.dim(1);
    Dense columns = Movement.transpose(weights);
    double tolerance = Rounding.roundings(x.dtype(), in + 2.0);
    return Expected.within(
        x.dtype(),
        Dims.splice(x.dims(), x.rank() - 1, 1, out),
        i -> {
          Total total = dot(x, i / out * in, columns, i % out, in);
          total.add(bias.real(i % out));
          return total.within(tolerance);
        });
  }

  private static Total dot(Dense left, int row, Dense right, int column, int length) {
    Total total = new Total();
    int stride = right.dim(-1);
    for (int j = length - 1; j >= 0; j--) {
      total.addProduct(left.real(row + j), right.real(column + j * stride));
    }
    return total;
  }

  private static long wrappingDot(Dense left, int row, Dense right, int column) {
    long sum = 0;
    for (int j = 0; j < left.dim(-1); j++) {
      sum += left.cell(row + j) * right.cell(column + j * right.dim(-1));
    }
    return sum;
  }

  private static Dense drop(Dense x, int axis) {
    return x.reshape(Dims.splice(x.dims(), x.axis(axis), 1));
  }
}
