package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.tck.Fault.fault;
import static org.isotensor.tck.WrongKernel.kernel;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.Engine;
import org.isotensor.tck.Fault;
import org.isotensor.tck.HeapEngine;

public final class ArrangementFaults {
  private static final String WRONG_ELEMENT = "first bad index";

  private ArrangementFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault("25.1", "writes each part at the start", NoOffset::new, "tril", WRONG_ELEMENT),
        fault("25.2", "holds float64 as float32", Narrow::new, "linspace", WRONG_ELEMENT),
        fault(
            "25.3",
            "transpose that only reshapes",
            kernel("transpose", FLOAT32, c -> c.x().reshape(c.result())),
            "swapAxes",
            WRONG_ELEMENT),
        fault("25.4", "broadcast of the flat elements", cycling(), "meshgrid", WRONG_ELEMENT),
        fault(
            "25.5",
            "slice that ignores the start",
            kernel("slice", FLOAT32, c -> leading(c.x(), c.result())),
            "roll",
            WRONG_ELEMENT),
        fault("25.6", "broadcast of the flat elements", cycling(), "repeat", WRONG_ELEMENT),
        fault("25.6", "gather that ignores its indices", counting(), "repeat", WRONG_ELEMENT),
        fault("25.7", "gather that ignores its indices", counting(), "pad", WRONG_ELEMENT));
  }

  private static Supplier<Engine<?>> counting() {
    return kernel(
        "gather", FLOAT32, c -> leading(c.x().tile(1, (int) c.result().dim(1), 1), c.result()));
  }

  private static Tensor leading(Tensor x, Shape result) {
    return x.slice(1, 0, result.dim(1));
  }

  private static Supplier<Engine<?>> cycling() {
    return kernel("broadcast", FLOAT32, c -> c.cycled(c.x()));
  }

  private static final class NoOffset extends HeapEngine {
    @Override
    public void write(Block block, long offset, Buffer source) {
      super.write(block, 0, source);
    }
  }

  private static final class Narrow extends HeapEngine {
    @Override
    public void write(Block block, long offset, Buffer source) {
      super.write(block, offset, source);
      if (block.dtype == FLOAT64) {
        Arrays.setAll(block.bits, i -> Double.doubleToLongBits((float) block.value(i)));
      }
    }
  }
}
