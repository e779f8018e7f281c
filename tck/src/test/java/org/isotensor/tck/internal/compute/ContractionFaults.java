package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.tck.Fault.fault;
import static org.isotensor.tck.WrongKernel.kernel;

import java.util.List;
import org.isotensor.ScatterMode;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.Fault;
import org.isotensor.tck.WrongKernel;

/** Engines that get the steps of contractions and scatters wrong. */
public final class ContractionFaults {
  private ContractionFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "26.1",
            "a mean for the sum along a diagonal",
            kernel("sum", FLOAT32, c -> c.x().mean(1)),
            "einsum",
            "expected 5.0"),
        fault(
            "26.2",
            "integer products through floats",
            kernel(
                "matmul", INT32, c -> c.x().cast(FLOAT32).matmul(c.y().cast(FLOAT32)).cast(INT32)),
            "tensordot",
            "first bad index"),
        fault(
            "26.3",
            "gather by adding to zeros, which loses the sign of zero",
            kernel("gather", FLOAT32, c -> c.x().gather(indices(c), 1).add(0)),
            "gatherAt",
            "first bad index"),
        fault(
            "26.4",
            "scatter that loses repeated updates",
            kernel("scatterAdd", FLOAT32, ContractionFaults::addingTheLastUpdate),
            "scatter(",
            "first bad index"),
        fault(
            "26.5",
            "scatter that loses repeated counts",
            kernel("scatterAdd", INT32, ContractionFaults::addingTheLastUpdate),
            "of scatter(0, MAX)",
            "expected 0.25"));
  }

  private static Tensor addingTheLastUpdate(WrongKernel.Call c) {
    return c.x().add(c.x().mul(0).scatterAt(List.of(indices(c)), c.y(), 1, ScatterMode.REPLACE));
  }

  private static Tensor indices(WrongKernel.Call c) {
    int[] indices = c.argument(int[].class);
    return c.x().backend().tensor(indices, Shape.of(indices.length));
  }
}
