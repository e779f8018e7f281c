package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;
import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Part;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Permutation;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;

/**
 * NumPy's matmul. A batch axis along which only one operand varies becomes more rows or columns of
 * that operand, so neither the other operand nor its gradient is repeated.
 */
public interface MatmulOps extends Tensor {
  Operation MATMUL = Operation.of("matmul", NUMBERS, x -> x.matmul(x));

  Operation TRANSPOSED_MATMUL =
      Operation.of("transposedMatmul", FLOATS, x -> swapped(square(x)).matmul(square(x)));

  Operation STRIDED_MATMUL =
      Operation.of("stridedMatmul", FLOATS, x -> swapped(square(x)).matmul(swapped(square(x))));

  private static Tensor square(Tensor sample) {
    return sample.reshape(4, 4);
  }

  @Override
  default Tensor matmul(Tensor other) {
    String op = MATMUL.name();
    Value a = MATMUL.receiver(this);
    Factors factors = Factors.of(op, a, "other", other);
    if (factors.hasNarrow()) {
      return factors.compute((x, z) -> Value.of(x.matmul(z)));
    }
    Value b = factors.right();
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
    Shape batch = Broadcast.shapeOf(op, batchOf(a.shape()), batchOf(b.shape()));
    Shape shape = Shapes.append(op, Shapes.append(op, batch, rows), columns);
    a.core.checkResult(op, a.dtype(), shape);
    if (k == 0 || shape.size() == 0) {
      return Constants.zeros(a.core, op, a.dtype(), shape).flatIn(a).flatIn(b);
    }
    Shape left = ofRank(batch.rank() + 2, a.shape());
    Shape right = ofRank(batch.rank() + 2, bRank == 1 ? Shape.of(k, 1) : b.shape());
    return foldRows(a, left, b, right, shape);
  }

  /** Makes rows of the batch axes along which only {@code a} varies. */
  private static Value foldRows(Value a, Shape left, Value b, Shape right, Shape shape) {
    String op = MATMUL.name();
    int rank = left.rank();
    int kept = rank - 2;
    while (kept > 0 && right.dim(kept - 1) == 1) {
      kept--;
    }
    if (IntStream.range(0, kept).anyMatch(axis -> left.dim(axis) > right.dim(axis))) {
      int[] order =
          IntStream.concat(
                  IntStream.range(0, rank - 2).filter(axis -> right.dim(axis) > 1),
                  IntStream.range(0, rank).filter(axis -> axis >= rank - 2 || right.dim(axis) == 1))
              .toArray();
      return Composition.of(
          a.core,
          op,
          () ->
              a.reshape(left)
                  .transpose(order)
                  .matmul(b.reshape(right).transpose(order))
                  .transpose(Permutation.inverse(order))
                  .reshape(shape));
    }
    return foldColumns(
        a,
        Shapes.splice(op, left, kept, rank - 1, Shapes.product(left, kept, rank - 1)),
        b,
        Shapes.splice(op, right, kept, rank - 2),
        shape);
  }

  /** Makes columns of the batch axes along which only {@code b} varies, unless that costs more. */
  private static Value foldColumns(Value a, Shape left, Value b, Shape right, Shape shape) {
    long matrices = batchOf(left).size();
    double m = (double) left.dim(-2);
    double k = (double) left.dim(-1);
    // A batch can share one small matrix. Moving the batch would cost more than its gradients.
    if (matrices == batchOf(right).size() || (matrices == 1 && m * k <= (m + k) * right.dim(-1))) {
      return multiply(a, left, b, right, shape);
    }
    return Composition.of(
        a.core,
        MATMUL.name(),
        () -> swapped(swapped(b.reshape(right)).matmul(swapped(a.reshape(left)))).reshape(shape));
  }

  /** Multiplies equal batches, or one matrix and a batch. */
  private static Value multiply(Value a, Shape left, Value b, Shape right, Shape shape) {
    boolean aByColumns = a.isColumnMajor(left);
    boolean bByColumns = b.isColumnMajor(right);
    Part ofWeights =
        batchOf(right).size() == 1
            ? OuterProducts.operandFirst(b, Shape.of(right.dim(-2), right.dim(-1)))
            : null;
    Value y = new Product(a, left, b, right, shape).run();
    if (!a.core.recorders.areListening()) {
      return y;
    }
    Shape product = Shapes.withDim(MATMUL.name(), right, right.rank() - 2, left.dim(-2));
    Shape aShape = a.shape();
    Shape bShape = b.shape();
    y.derive(
        a,
        b,
        (g, z) -> {
          Tensor each = times(g.reshape(product), swapped(z.reshape(right)), aByColumns);
          boolean isShared = each.shape().size() > aShape.size();
          return (isShared ? each.reshape(-1, aShape.size()).sum(0) : each).reshape(aShape);
        });
    if (ofWeights != null) {
      return y.derive(b, a, ofWeights);
    }
    return y.derive(
        b,
        a,
        (g, x) -> times(swapped(x.reshape(left)), g.reshape(product), bByColumns).reshape(bShape));
  }

  /**
   * The gradient of a transposed view is made as one too, so that its source gets it unmoved. But
   * not under an outer tape, whose order of additions would then depend on whether the view has
   * been copied yet.
   */
  static Tensor times(Tensor a, Tensor b, boolean byColumns) {
    return byColumns && !Value.of(a).core.recorders.areListening()
        ? swapped(swapped(b).matmul(swapped(a)))
        : a.matmul(b);
  }

  private static Tensor swapped(Tensor matrices) {
    return matrices.transpose(Permutation.swappingLastTwo(matrices.shape().rank()));
  }

  private static Shape batchOf(Shape matrices) {
    return Shapes.splice(
        MATMUL.name(), matrices, Math.max(0, matrices.rank() - 2), matrices.rank());
  }

  private static Shape ofRank(int rank, Shape shape) {
    long[] dims = new long[rank];
    Arrays.setAll(dims, axis -> Shapes.aligned(shape, axis, rank));
    return Shape.of(dims);
  }
}
