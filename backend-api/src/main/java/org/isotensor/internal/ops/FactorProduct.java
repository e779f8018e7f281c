package org.isotensor.internal.ops;

import java.util.Arrays;
import org.isotensor.Tensor;
import org.isotensor.internal.shape.Labels;
import org.isotensor.internal.shape.Subscripts;

/**
 * The product of two factors, with the views that one would write by hand. What becomes rows,
 * columns and terms decides the bits, and so never depends on an engine's rank.
 */
interface FactorProduct {
  /**
   * Plans a product.
   *
   * @param terms the labels to sum over, in the order of the additions
   * @param output the order that the result will be needed in, or nothing if that is open
   */
  static FactorProduct of(Factor a, Factor b, String terms, String output) {
    String batch = Labels.without(Labels.common(a.labels(), b.labels()), terms);
    String rows = Labels.without(a.labels(), b.labels());
    String columns = Labels.without(b.labels(), a.labels());
    if (terms.isEmpty()) {
      return output.isEmpty()
          ? Elementwise.byGroups(a, b, batch, rows, columns)
          : Elementwise.byLabels(a, b, output);
    }
    Subscripts all = a.subscripts();
    if (a.tensor().dtype().isFloat() && all.size(batch) > 1 && all.size(rows + columns) == 1) {
      return new Dots(a, b, batch + rows + columns, terms);
    }
    String free = Labels.common(output, rows + columns);
    if (free.isEmpty() || rows.isEmpty() || columns.isEmpty()) {
      return new Matrices(a, b, batch, rows, terms, columns);
    }
    Matrices product =
        Labels.has(columns, free.charAt(free.length() - 1))
            ? new Matrices(a, b, batch, rows, terms, columns)
            : new Matrices(b, a, batch, columns, terms, rows);
    return batch.isEmpty() ? product.repeatedAlongTheStartOf(output) : product;
  }

  /** Returns the labels of the product, in the order of its elements. */
  String labels();

  Tensor compute();

  /** A product without a sum. Each of the dimensions is that of the result, or 1. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  record Elementwise(Factor a, long[] aDims, Factor b, long[] bDims, String labels)
      implements FactorProduct {
    static Elementwise byLabels(Factor a, Factor b, String order) {
      return new Elementwise(a, dimsIn(a, order), b, dimsIn(b, order), order);
    }

    static Elementwise byGroups(Factor a, Factor b, String batch, String rows, String columns) {
      Subscripts all = a.subscripts();
      long[] aDims = {all.size(batch), all.size(rows), 1};
      long[] bDims = {all.size(batch), 1, all.size(columns)};
      return new Elementwise(a, aDims, b, bDims, batch + rows + columns);
    }

    @Override
    public Tensor compute() {
      return a.arranged(Labels.common(labels, a.labels()), aDims)
          .mul(b.arranged(Labels.common(labels, b.labels()), bDims));
    }

    private static long[] dimsIn(Factor factor, String order) {
      long[] dims = factor.subscripts().dims(order);
      Arrays.setAll(dims, axis -> Labels.has(factor.labels(), order.charAt(axis)) ? dims[axis] : 1);
      return dims;
    }
  }

  /** One {@code matmul}. The left factor has all labels of the batch, or none. */
  record Matrices(
      Factor left, Factor right, String batch, String rows, String terms, String columns)
      implements FactorProduct {
    /** Makes a batch of the columns that come before the rows, as in {@code oc,bcx->box}. */
    Matrices repeatedAlongTheStartOf(String output) {
      String start = output.substring(0, Labels.endOfRun(output, 0, columns));
      return new Matrices(left, right, start, rows, terms, Labels.without(columns, start));
    }

    @Override
    public String labels() {
      return batch + rows + columns;
    }

    @Override
    public Tensor compute() {
      return matrices(left, rows, terms).matmul(matrices(right, terms, columns));
    }

    /** The batch keeps its axes if it can, since a view may not have strides for them as one. */
    private Tensor matrices(Factor factor, String down, String across) {
      Subscripts all = factor.subscripts();
      String own = Labels.common(batch, factor.labels());
      boolean keepsAxes =
          own.equals(batch) && own.length() + 2 <= left.tensor().backend().maxRank();
      long[] leading = keepsAxes ? all.dims(own) : new long[] {all.size(own)};
      long[] dims = Arrays.copyOf(leading, leading.length + 2);
      dims[leading.length] = all.size(down);
      dims[leading.length + 1] = all.size(across);
      return factor.arranged(own + down + across, dims);
    }
  }
}
