package org.isotensor.tck.internal.compute;

import static org.isotensor.tck.Fault.fault;

import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import org.isotensor.DType;
import org.isotensor.spi.BinaryOp;
import org.isotensor.tck.Fault;
import org.isotensor.tck.HeapEngine;

/** The host draws, so an engine breaks these rules through what it stores, or through a kernel. */
public final class SamplingFaults {
  private SamplingFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "22.1",
            "stores floats with fewer digits",
            storing(x -> Float.intBitsToFloat(Float.floatToRawIntBits((float) x) & ~0xff)),
            "exponential(2.0)",
            "first bad index"),
        fault(
            "22.2",
            "stores the least normal number as 0",
            storing(x -> x == Float.MIN_NORMAL ? 0 : x),
            "logNormal(0.0, 400.0)",
            "expected a value in the support, actual 0.0"),
        fault(
            "22.2",
            "stores values a tenth too large",
            storing(x -> 1.1 * x),
            "exponential(2.0)",
            "the share up to"),
        fault(
            "22.3",
            "stores one parameter wrongly",
            storing(x -> x == 40 ? 41 : x),
            "exponential",
            "first bad index 9"),
        fault(
            "22.4",
            "multiplies by magnitudes",
            Faulty.withBinary(BinaryOp.MUL, DType.FLOAT32, (a, b) -> a * Math.abs(b)),
            "parameter",
            "first bad index"),
        fault(
            "22.5",
            "stores minus infinity as a usual logit",
            storing(x -> x == Double.NEGATIVE_INFINITY ? 1000 : x),
            "categorical",
            "first bad index"),
        fault(
            "22.6",
            "stores NaN as 1",
            storing(x -> Double.isNaN(x) ? 1 : x),
            "uniform",
            "nothing was thrown"));
  }

  /** Returns engines that change the float32 values which they are given. */
  private static Supplier<HeapEngine> storing(DoubleUnaryOperator change) {
    return () ->
        new HeapEngine() {
          @Override
          public void write(Block block, long offset, Buffer source) {
            if (source instanceof FloatBuffer floats) {
              FloatBuffer changed = FloatBuffer.allocate(floats.remaining());
              while (floats.hasRemaining()) {
                changed.put((float) change.applyAsDouble(floats.get()));
              }
              super.write(block, offset, changed.flip());
            } else {
              super.write(block, offset, source);
            }
          }
        };
  }
}
