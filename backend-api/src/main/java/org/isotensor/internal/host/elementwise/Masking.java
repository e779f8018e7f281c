package org.isotensor.internal.host.elementwise;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Scratch;

/** Multiplies floats by a mask of ones and zeros, which is scaled first, a part at a time. */
public record Masking(Elements x, double scale, Elements out) {
  /** Takes an array of the elements' dtype with the mask from {@code offset} on. */
  public void apply(int offset, Object mask, int count) {
    DType dtype = x.dtype();
    Object part = Scratch.take(dtype, count);
    x.read(offset, part, 0, count);
    switch (dtype) {
      case FLOAT32 -> multiply((float[]) part, (float[]) mask, (float) scale, count);
      case FLOAT64 -> multiply((double[]) part, (double[]) mask, scale, count);
      default -> throw Elementwise.undefined("a mask", "arrays of " + dtype);
    }
    out.write(offset, part, 0, count);
    Scratch.give(dtype, part);
  }

  private static void multiply(float[] x, float[] mask, float scale, int count) {
    for (int i = 0; i < count; i++) {
      x[i] *= mask[i] * scale;
    }
  }

  private static void multiply(double[] x, double[] mask, double scale, int count) {
    for (int i = 0; i < count; i++) {
      x[i] *= mask[i] * scale;
    }
  }
}
