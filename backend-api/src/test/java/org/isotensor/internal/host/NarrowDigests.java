package org.isotensor.internal.host;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;

/** The part of {@link KernelDigests} for the casts of 16-bit floats. */
final class NarrowDigests {
  /** They take values past both ends of each range. */
  private static final double[] FACTORS = {0x1p-20, 0x1p20, Float.MAX_VALUE};

  private NarrowDigests() {}

  static void note(KernelDigests d) {
    short[] patterns = new short[1 << Short.SIZE];
    for (int i = 0; i < patterns.length; i++) {
      patterns[i] = (short) i;
    }
    for (DType dtype : List.of(DType.FLOAT16, DType.BFLOAT16)) {
      Tensor all = d.k.tensorAs(patterns, Shape.of(patterns.length), dtype);
      Tensor wide = all.cast(DType.FLOAT32);
      // The first NaN ends the vector loops.
      Tensor numbers = wide.isNaN().where(0, wide);
      Tensor ties = numbers.mul(0.5).add(numbers.roll(1, 0).mul(0.5));
      Tensor safe = ties.isNaN().where(0, ties);
      d.note("widening", () -> wide);
      d.note("rounding", () -> wide.cast(dtype));
      d.note("rounding", () -> safe.cast(dtype));
      d.note("rounding", () -> safe.nextAfter(0).slice(0, 1, -2).cast(dtype));
      for (double factor : FACTORS) {
        d.note("rounding", () -> safe.mul(factor).cast(dtype));
      }
    }
  }
}
