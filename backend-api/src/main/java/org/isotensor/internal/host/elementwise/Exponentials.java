package org.isotensor.internal.host.elementwise;

import java.util.function.Consumer;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/**
 * The float32 functions that dominate softmax and the activations, a tile at a time. Each is a
 * chain of loops without branches or calls, short enough for JDK 17 to vectorise.
 *
 * <p>All write {@code x = k ln 4 + r} with a whole {@code k}, and approximate {@code exp(r) - 1}.
 * Base 4 keeps {@code 2^k} a normal float, even where the result overflows or underflows.
 */
final class Exponentials {
  private static final int COST = 2;
  private static final int SIGNIFICAND_BITS = 23;

  /** Adding this rounds to a whole number, and leaves it as a biased exponent in the low bits. */
  private static final float ROUNDER = 0x1.8p23f + Float.MAX_EXPONENT;

  /** The leading bits of ln 4, so few that multiplying by {@code k} is exact. */
  private static final float LN4_HIGH = 0x1.62e4p0f;

  private static final float LN4_LOW = (float) (StrictMath.log(4) - LN4_HIGH);
  private static final float INVERSE_LN4 = (float) (1 / StrictMath.log(4));

  // Past these magnitudes, the rounded results no longer change.
  private static final float EXP_LIMIT = 110;
  private static final float TANH_LIMIT = 10;
  private static final float ERF_LIMIT = 4;

  private final float[] values;
  private final float[] scales;

  private Exponentials(int length) {
    this.values = new float[length];
    this.scales = new float[length];
  }

  /** Applies {@link #exp}, {@link #sigmoid}, {@link #tanh} or {@link #erf}. */
  static void apply(Workers workers, Consumer<Exponentials> function, Elements x, Elements result) {
    result.writeInParts(
        workers,
        Elements.grain(COST),
        (offset, to, at, count) -> {
          Exponentials tile =
              new Exponentials(Elements.ceilDiv(count, Elements.ceilDiv(count, Elements.TILE)));
          for (int done = 0; done < count; done += tile.values.length) {
            int part = Math.min(tile.values.length, count - done);
            x.read(offset + done, tile.values, 0, part);
            function.accept(tile);
            System.arraycopy(tile.values, 0, to, at + done, part);
          }
        });
  }

  void exp() {
    clampAndScale(values, EXP_LIMIT, 1);
    split();
    joinExp(values, scales);
  }

  void sigmoid() {
    clampAndScale(values, EXP_LIMIT, -1);
    split();
    joinExp(values, scales);
    invertOnePlus(values);
  }

  void tanh() {
    clampAndScale(values, TANH_LIMIT, 2);
    split();
    joinHalfTanh(values, scales);
  }

  void erf() {
    clampAndScale(values, ERF_LIMIT, 1);
    erfAsHalfTanh(values);
    split();
    joinHalfTanh(values, scales);
  }

  /** Turns each value into {@code exp(r) - 1}, and sets its scale to {@code 2^k}. */
  private void split() {
    reduce(values, scales);
    shiftToExponent(scales);
    expm1(values);
  }

  private static void clampAndScale(float[] x, float limit, float factor) {
    for (int i = 0; i < x.length; i++) {
      x[i] = Math.min(Math.max(x[i], -limit), limit) * factor;
    }
  }

  private static void reduce(float[] x, float[] rounded) {
    for (int i = 0; i < x.length; i++) {
      float value = x[i];
      float biased = value * INVERSE_LN4 + ROUNDER;
      float k = biased - ROUNDER;
      x[i] = value - k * LN4_HIGH - k * LN4_LOW;
      rounded[i] = biased;
    }
  }

  /** Stands alone because JDK 17 cannot vectorise it. */
  private static void shiftToExponent(float[] x) {
    for (int i = 0; i < x.length; i++) {
      x[i] = Float.intBitsToFloat(Float.floatToRawIntBits(x[i]) << SIGNIFICAND_BITS);
    }
  }

  /** A minimax fit for magnitudes up to ln 2. */
  private static void expm1(float[] x) {
    for (int i = 0; i < x.length; i++) {
      float r = x[i];
      float p = 0.00019855105f;
      p = p * r + 0.0014094372f;
      p = p * r + 0.008334257f;
      p = p * r + 0.041661903f;
      p = p * r + 0.16666648f;
      p = p * r + 0.50000024f;
      x[i] = (p * r + 1) * r;
    }
  }

  /** A fit of {@code 2 atanh(erf(x))}, weighted to make the largest error of erf least. */
  private static void erfAsHalfTanh(float[] x) {
    for (int i = 0; i < x.length; i++) {
      float square = x[i] * x[i];
      float p = 2.8370397e-7f;
      p = p * square - 1.1336942e-5f;
      p = p * square + 0.0001752746f;
      p = p * square - 0.0012395692f;
      p = p * square - 0.0003836618f;
      p = p * square + 0.20553811f;
      p = p * square + 2.2567585f;
      x[i] *= p;
    }
  }

  private static void joinExp(float[] x, float[] scales) {
    for (int i = 0; i < x.length; i++) {
      x[i] = (x[i] + 1) * scales[i] * scales[i];
    }
  }

  /** Gives {@code tanh(x / 2)} from {@code exp(x) - 1}, which is accurate near 0 and keeps -0. */
  private static void joinHalfTanh(float[] x, float[] scales) {
    for (int i = 0; i < x.length; i++) {
      float scale = scales[i] * scales[i];
      float expm1 = x[i] * scale - (1 - scale);
      x[i] = expm1 / (expm1 + 2);
    }
  }

  private static void invertOnePlus(float[] x) {
    for (int i = 0; i < x.length; i++) {
      x[i] = 1 / (1 + x[i]);
    }
  }
}
