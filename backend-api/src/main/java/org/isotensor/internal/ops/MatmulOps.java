package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;
import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;

/** NumPy's matmul, brought down to the kernels' {@code [batch, m, k] x [batch, k, n]}. */
public interface MatmulOps extends Tensor {
  Operation MATMUL =
      Operation.of(
          "matmul", NUMBERS, x -> multiply(x, Shape.of(4, 2, 2), x, Shape.of(4, 2, 2), x.shape()));

  @Override
  default Tensor matmul(Tensor other) {
    String op = MATMUL.name();
    Value a = MATMUL.receiver(this);
    Value b = a.alike(op, "other", other);
    int aRank = a.shape().rank();
    int bRank = b.shape().rank();
    if (aRank == 0 || bRank == 0 || a.shape().dim(-1) != b.shape().dim(bRank == 1 ? 0 : -2)) {
      throw new IllegalArgumentException(
          "%s: the shapes are %s and %s, expected [..., m, k] and [..., k, n], or vectors of length k"
              .formatted(op, a.shape(), b.shape()));
    }
    long k = a.shape().dim(-1);
    long[] rows = aRank == 1 ? new long[0] : new long[] {a.shape().dim(-2)};
    long[] columns = bRank == 1 ? new long[0] : new long[] {b.shape().dim(-1)};
    long m = aRank == 1 ? 1 : rows[0];
    long n = bRank == 1 ? 1 : columns[0];
    Shape batch = Broadcast.shapeOf(op, batchOf(a), batchOf(b));
    Shape shape = Shapes.append(op, Shapes.append(op, batch, rows), columns);
    a.core.checkResult(op, a.dtype(), shape);
    if (batchOf(b).size() == 1) {
      // One matrix on the right: the left's batches are just more rows.
      return multiply(a, Shape.of(1, batch.size() * m, k), b, Shape.of(1, k, n), shape);
    }
    if (batchOf(a).size() == 1 && (double) m * (double) k > (double) (m + k) * (double) n) {
      // A large matrix on the left: transposing the rest costs less than a copy for each batch.
      return Composition.of(
          a.core,
          op,
          () -> {
            Tensor rightRows = b.reshape(batch.size(), k, n).transpose(0, 2, 1);
            return rightRows.matmul(a.reshape(m, k).transpose()).transpose(0, 2, 1).reshape(shape);
          });
    }
    return Composition.of(
        a.core,
        op,
        () ->
            multiply(
                Value.of(a.broadcastTo(Shapes.append(op, batch, m, k))),
                Shape.of(batch.size(), m, k),
                Value.of(b.broadcastTo(Shapes.append(op, batch, k, n))),
                Shape.of(batch.size(), k, n),
                shape));
  }

  private static Shape batchOf(Value x) {
    int rank = x.shape().rank();
    return Shapes.splice(MATMUL.name(), x.shape(), Math.max(0, rank - 2), rank);
  }

  /**
   * Multiplies {@code a} and {@code b}, seen as the equal batches {@code left} and {@code right}.
   */
  private static Value multiply(Value a, Shape left, Value b, Shape right, Shape shape) {
    Shape product = Shape.of(left.dim(0), left.dim(1), right.dim(2));
    Shape aShape = a.shape();
    Shape bShape = b.shape();
    Value y =
        left.dim(2) == 0
            ? Constants.zeros(a.core, MATMUL.name(), a.dtype(), shape)
            : Launch.like(a, MATMUL.name(), shape, product)
                .run(a, left, b, right, (kernels, x, z) -> kernels.matmul(x, z, product));
    return y.derive(
            a, b, (g, z) -> timesTransposed(g.reshape(product), z.reshape(right)).reshape(aShape))
        .derive(
            b, a, (g, x) -> transposedTimes(x.reshape(left), g.reshape(product)).reshape(bShape));
  }

  Operation TRANSPOSED_MATMUL =
      Operation.of(
          "transposedMatmul", FLOATS, x -> transposedTimes(x.reshape(4, 2, 2), x.reshape(4, 2, 2)));

  /** Multiplies equal batches of float matrices, the left ones transposed. */
  private static Tensor transposedTimes(Tensor a, Tensor b) {
    return transposed(Value.of(a), Value.of(b), /* left= */ true)
        .derive(a, b, (g, z) -> timesTransposed(z, g))
        .derive(b, a, (g, x) -> x.matmul(g));
  }

  /** Multiplies equal batches of float matrices, the right ones transposed. */
  static Tensor timesTransposed(Tensor a, Tensor b) {
    return transposed(Value.of(a), Value.of(b), /* left= */ false)
        .derive(a, b, Tensor::matmul)
        .derive(b, a, MatmulOps::transposedTimes);
  }

  private static Value transposed(Value a, Value b, boolean left) {
    Shape shape =
        Shape.of(a.shape().dim(0), a.shape().dim(left ? 2 : 1), b.shape().dim(left ? 2 : 1));
    if (a.shape().size() == 0) {
      return Constants.zeros(a.core, MATMUL.name(), a.dtype(), shape);
    }
    return Launch.like(a, MATMUL.name(), shape, shape)
        .runOrCompose(
            Launch.bind(
                a,
                a.shape(),
                b,
                b.shape(),
                (kernels, x, z) -> kernels.transposedMatmul(x, z, left, shape)),
            () -> left ? a.transpose(0, 2, 1).matmul(b) : a.matmul(b.transpose(0, 2, 1)));
  }
}
