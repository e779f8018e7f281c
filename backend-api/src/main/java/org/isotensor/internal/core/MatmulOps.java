package org.isotensor.internal.core;

import org.isotensor.Shape;
import org.isotensor.Tensor;

/** NumPy's matmul, brought down to the kernels' {@code [batch, m, k] x [batch, k, n]}. */
final class MatmulOps {
  private static final String OP = "matmul";

  private MatmulOps() {}

  static CoreTensor matmul(CoreTensor a, Tensor other) {
    CoreTensor b = Checks.like(OP, a, "other", other);
    Checks.numbers(OP, a);
    int aRank = a.shape().rank();
    int bRank = b.shape().rank();
    if (aRank == 0 || bRank == 0 || a.shape().dim(-1) != b.shape().dim(bRank == 1 ? 0 : -2)) {
      throw new IllegalArgumentException(
          OP
              + ": the shapes are "
              + a.shape()
              + " and "
              + b.shape()
              + ", expected [..., m, k] and [..., k, n], or vectors of length k");
    }
    long k = a.shape().dim(-1);
    long[] rows = aRank == 1 ? new long[0] : new long[] {a.shape().dim(-2)};
    long[] columns = bRank == 1 ? new long[0] : new long[] {b.shape().dim(-1)};
    long m = aRank == 1 ? 1 : rows[0];
    long n = bRank == 1 ? 1 : columns[0];
    Shape batch = Broadcast.shapeOf(OP, batchOf(a), batchOf(b));
    Shape shape = append(append(batch, rows), columns);
    a.core.checkResult(OP, a.dtype(), shape);
    if (batchOf(b).size() == 1) {
      // One matrix on the right: the left's batches are just more rows.
      return multiply(a, Shape.of(1, batch.size() * m, k), b, Shape.of(1, k, n), shape);
    }
    if (batchOf(a).size() == 1 && (double) m * (double) k > (double) (m + k) * (double) n) {
      // A large matrix on the left: transposing the rest costs less than a copy for each batch.
      return a.core.compose(
          () -> {
            CoreTensor rightRows = b.reshape(batch.size(), k, n).transpose(0, 2, 1);
            return rightRows.matmul(a.reshape(m, k).transpose()).transpose(0, 2, 1).reshape(shape);
          });
    }
    return a.core.compose(
        () ->
            multiply(
                a.broadcastTo(append(batch, m, k)),
                Shape.of(batch.size(), m, k),
                b.broadcastTo(append(batch, k, n)),
                Shape.of(batch.size(), k, n),
                shape));
  }

  /**
   * Multiplies equal batches of float matrices, the left or else the right transposed; unrecorded.
   */
  static CoreTensor transposed(CoreTensor a, CoreTensor b, boolean left) {
    Shape shape =
        Shape.of(a.shape().dim(0), a.shape().dim(left ? 2 : 1), b.shape().dim(left ? 2 : 1));
    if (a.shape().size() == 0) {
      return Constants.zeros(a.core, OP, a.dtype(), shape);
    }
    return Launch.like(a, OP, shape, shape)
        .runOrCompose(
            Launch.bind(
                a,
                a.shape(),
                b,
                b.shape(),
                (kernels, x, z) -> kernels.transposedMatmul(x, z, left, shape)),
            () -> left ? a.transpose(0, 2, 1).matmul(b) : a.matmul(b.transpose(0, 2, 1)));
  }

  private static CoreTensor multiply(
      CoreTensor a, Shape left, CoreTensor b, Shape right, Shape shape) {
    Shape product = Shape.of(left.dim(0), left.dim(1), right.dim(2));
    CoreTensor y =
        left.dim(2) == 0
            ? Constants.zeros(a.core, OP, a.dtype(), shape)
            : Launch.like(a, OP, shape, product)
                .run(a, left, b, right, (kernels, x, z) -> kernels.matmul(x, z, product));
    Derivation derivation = a.core.derive(y, a, b);
    if (derivation != null) {
      Shape aShape = a.shape();
      Shape bShape = b.shape();
      derivation.from(
          a,
          b,
          (g, z) ->
              transposed(g.reshape(product), z.reshape(right), /* left= */ false).reshape(aShape));
      derivation.from(
          b,
          a,
          (g, x) ->
              transposed(x.reshape(left), g.reshape(product), /* left= */ true).reshape(bShape));
    }
    return y;
  }

  private static Shape batchOf(CoreTensor x) {
    int rank = x.shape().rank();
    return Shapes.splice(OP, x.shape(), Math.max(0, rank - 2), rank);
  }

  private static Shape append(Shape shape, long... dims) {
    return Shapes.splice(OP, shape, shape.rank(), shape.rank(), dims);
  }
}
