package org.isotensor.backend.tensorflow;

import static org.isotensor.backend.tensorflow.TfTensor.input;

import java.util.function.Consumer;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Matrices;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;
import org.tensorflow.internal.c_api.TFE_TensorHandle;

/** Matrix products. */
interface Products extends TfKernels {
  int LEAST_WEIGHTS_TO_EXCHANGE = 1 << 17;

  /** An operand, to be multiplied under a shape of its size. */
  record Factor(Operand<TfTensor> operand, Shape shape, boolean isTransposed) {
    Factor(Operand<TfTensor> operand, boolean isTransposed) {
      this(operand, operand.shape(), isTransposed);
    }

    /** Returns null unless the matrices are all of the source, since TensorFlow has no strides. */
    static @Nullable Factor whole(Operand<TfTensor> source, Matrices layout) {
      long count = layout.batchStride() == 0 ? 1 : layout.shape().dim(0);
      long lines = layout.shape().dim(layout.columnMajor() ? 2 : 1);
      long length = layout.shape().dim(layout.columnMajor() ? 1 : 2);
      Shape shape = Shape.of(count, lines, length);
      boolean isWhole =
          shape.size() == source.shape().size()
              && layout.pitch() == length
              && (count == 1 || layout.batchStride() == lines * length);
      return isWhole ? new Factor(source, shape, layout.columnMajor()) : null;
    }

    TFE_TensorHandle in(Steps s) {
      return shape.equals(operand.shape())
          ? input(operand)
          : s.reshape(input(operand), shape.toLongArray());
    }
  }

  @Override
  default TfTensor matmul(Operand<TfTensor> a, Operand<TfTensor> b, Shape result) {
    return multiply(new Factor(a, false), new Factor(b, false));
  }

  @Override
  default TfTensor transposedMatmul(
      Operand<TfTensor> a, Operand<TfTensor> b, boolean left, Shape result) {
    return multiply(new Factor(a, left), new Factor(b, !left));
  }

  @Override
  default @Nullable TfTensor stridedMatmul(
      Operand<TfTensor> a, Matrices inA, Operand<TfTensor> b, Matrices inB, Shape result) {
    Factor left = Factor.whole(a, inA);
    Factor right = Factor.whole(b, inB);
    return left != null
            && right != null
            && Math.max(left.shape.dim(0), right.shape.dim(0)) == result.dim(0)
        ? multiply(left, right)
        : null;
  }

  private TfTensor multiply(Factor a, Factor b) {
    DType dtype = a.operand.dtype();
    // BatchMatMulV3 has the same kernel as BatchMatMulV2, but oneDNN does not take it over.
    boolean admitted =
        oneDnnShapes()
            .admit("BatchMatMulV2", dtype, a.shape, a.isTransposed, b.shape, b.isTransposed);
    Consumer<Attributes> attributes =
        set -> {
          if (a.isTransposed) {
            set.flag("adj_x");
          }
          if (b.isTransposed) {
            set.flag("adj_y");
          }
          if (!admitted) {
            set.type("Tout", dtype);
          }
        };
    String op = admitted ? "BatchMatMulV2" : "BatchMatMulV3";
    boolean isOneDnn = admitted && dtype == DType.FLOAT32 && Internals.ONE_DNN_IS_ON;
    return !isOneDnn && isFewRowsTimesTransposed(a, b)
        ? compute(dtype, s -> s.transpose(s.op(op, attributes, b.in(s), a.in(s)), 0, 2, 1))
        : compute(dtype, s -> s.op(op, attributes, a.in(s), b.in(s)));
  }

  /**
   * Eigen reads a transposed right operand slowly, which a few rows cannot make up for. With the
   * operands exchanged, only those rows and the result are transposed.
   */
  private static boolean isFewRowsTimesTransposed(Factor a, Factor b) {
    long rows = a.shape.dim(1);
    return !a.isTransposed
        && b.isTransposed
        && rows > 1
        && 4 * rows <= Math.min(b.shape.dim(1), b.shape.dim(2))
        && b.shape.dim(1) * b.shape.dim(2) >= LEAST_WEIGHTS_TO_EXCHANGE;
  }
}
