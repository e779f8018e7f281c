package org.isotensor.backend.tensorflow;

import static org.isotensor.backend.tensorflow.TfTensor.input;

import java.util.function.Consumer;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;

/** Matrix products. */
interface Products extends TfKernels {
  @Override
  default TfTensor matmul(Operand<TfTensor> a, Operand<TfTensor> b, Shape result) {
    return multiply(a, false, b, false);
  }

  @Override
  default TfTensor transposedMatmul(
      Operand<TfTensor> a, Operand<TfTensor> b, boolean left, Shape result) {
    return multiply(a, left, b, !left);
  }

  private TfTensor multiply(
      Operand<TfTensor> a, boolean aTransposed, Operand<TfTensor> b, boolean bTransposed) {
    DType dtype = a.dtype();
    // BatchMatMulV3 has the same kernel as BatchMatMulV2, but oneDNN does not take it over.
    boolean admitted =
        oneDnnShapes()
            .admit("BatchMatMulV2", dtype, a.shape(), aTransposed, b.shape(), bTransposed);
    Consumer<Attributes> attributes =
        set -> {
          if (aTransposed || bTransposed) {
            set.flag(aTransposed ? "adj_x" : "adj_y");
          }
          if (!admitted) {
            set.type("Tout", dtype);
          }
        };
    String op = admitted ? "BatchMatMulV2" : "BatchMatMulV3";
    return compute(dtype, s -> s.op(op, attributes, input(a), input(b)));
  }
}
