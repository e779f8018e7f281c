package org.isotensor.internal.host.elementwise;

import static org.isotensor.internal.host.elementwise.Exponential.A1;
import static org.isotensor.internal.host.elementwise.Exponential.A11;
import static org.isotensor.internal.host.elementwise.Exponential.A13;
import static org.isotensor.internal.host.elementwise.Exponential.A3;
import static org.isotensor.internal.host.elementwise.Exponential.A5;
import static org.isotensor.internal.host.elementwise.Exponential.A7;
import static org.isotensor.internal.host.elementwise.Exponential.A9;
import static org.isotensor.internal.host.elementwise.Exponential.E2;
import static org.isotensor.internal.host.elementwise.Exponential.E3;
import static org.isotensor.internal.host.elementwise.Exponential.E4;
import static org.isotensor.internal.host.elementwise.Exponential.E5;
import static org.isotensor.internal.host.elementwise.Exponential.E6;
import static org.isotensor.internal.host.elementwise.Exponential.E7;
import static org.isotensor.internal.host.elementwise.Exponential.FLUSHER;
import static org.isotensor.internal.host.elementwise.Exponential.INVERSE_LN4;
import static org.isotensor.internal.host.elementwise.Exponential.LN4_HIGH;
import static org.isotensor.internal.host.elementwise.Exponential.LN4_LOW;
import static org.isotensor.internal.host.elementwise.Exponential.ROUNDER;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link Exponential} on the Vector API. No vector is passed to a method of this class, since the
 * JIT would put it on the heap whenever it chose not to inline that method.
 */
final class VectorExponential {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int SIGNIFICAND_BITS = 23;

  private VectorExponential() {}

  static void apply(
      Exponential function, float[] x, int start, float shift, float[] out, int at, int count) {
    int whole = FLOATS.loopBound(count);
    applyToWholeVectors(function, x, start, shift, out, at, whole);
    if (whole < count) {
      // JDK 17 has no fast masked loads.
      float[] rest = new float[FLOATS.length()];
      System.arraycopy(x, start + whole, rest, 0, count - whole);
      applyToWholeVectors(function, rest, 0, shift, rest, 0, rest.length);
      System.arraycopy(rest, 0, out, at + whole, count - whole);
    }
  }

  private static void applyToWholeVectors(
      Exponential function, float[] x, int start, float shift, float[] out, int at, int count) {
    if (function == Exponential.ERF) {
      erfAsHalfTanh(x, start, shift, out, at, count);
      // They are clamped already, and may now exceed the limit.
      exponentiate(function, Float.POSITIVE_INFINITY, out, at, 0, out, at, count);
    } else {
      exponentiate(function, function.limit, x, start, shift, out, at, count);
    }
  }

  /** Gives the numbers whose halves have erf(x) as their tanh. */
  private static void erfAsHalfTanh(
      float[] x, int start, float shift, float[] out, int at, int count) {
    FloatVector high = FloatVector.broadcast(FLOATS, Exponential.ERF.limit);
    FloatVector low = high.neg();
    FloatVector a1 = FloatVector.broadcast(FLOATS, A1);
    FloatVector a3 = FloatVector.broadcast(FLOATS, A3);
    FloatVector a5 = FloatVector.broadcast(FLOATS, A5);
    FloatVector a7 = FloatVector.broadcast(FLOATS, A7);
    FloatVector a9 = FloatVector.broadcast(FLOATS, A9);
    FloatVector a11 = FloatVector.broadcast(FLOATS, A11);
    FloatVector a13 = FloatVector.broadcast(FLOATS, A13);
    for (int i = 0; i < count; i += FLOATS.length()) {
      FloatVector v = FloatVector.fromArray(FLOATS, x, start + i).sub(shift);
      v = v.blend(low, v.lt(low)).blend(high, high.lt(v));
      FloatVector square = v.mul(v);
      FloatVector p = square.fma(a13, a11).fma(square, a9).fma(square, a7);
      p.fma(square, a5).fma(square, a3).fma(square, a1).mul(v).intoArray(out, at + i);
    }
  }

  private static void exponentiate(
      Exponential function,
      float limit,
      float[] x,
      int start,
      float shift,
      float[] out,
      int at,
      int count) {
    FloatVector high = FloatVector.broadcast(FLOATS, limit);
    FloatVector low = FloatVector.broadcast(FLOATS, -limit);
    FloatVector factor = FloatVector.broadcast(FLOATS, function.factor);
    FloatVector inverseLn4 = FloatVector.broadcast(FLOATS, INVERSE_LN4);
    FloatVector rounder = FloatVector.broadcast(FLOATS, ROUNDER);
    FloatVector minusLn4High = FloatVector.broadcast(FLOATS, -LN4_HIGH);
    FloatVector minusLn4Low = FloatVector.broadcast(FLOATS, -LN4_LOW);
    FloatVector one = FloatVector.broadcast(FLOATS, 1f);
    FloatVector e2 = FloatVector.broadcast(FLOATS, E2);
    FloatVector e3 = FloatVector.broadcast(FLOATS, E3);
    FloatVector e4 = FloatVector.broadcast(FLOATS, E4);
    FloatVector e5 = FloatVector.broadcast(FLOATS, E5);
    FloatVector e6 = FloatVector.broadcast(FLOATS, E6);
    FloatVector e7 = FloatVector.broadcast(FLOATS, E7);
    for (int i = 0; i < count; i += FLOATS.length()) {
      FloatVector v = FloatVector.fromArray(FLOATS, x, start + i).sub(shift);
      v = v.blend(low, v.lt(low)).blend(high, high.lt(v)).mul(factor);
      FloatVector biased = v.fma(inverseLn4, rounder);
      FloatVector k = biased.sub(rounder);
      FloatVector r = k.fma(minusLn4Low, k.fma(minusLn4High, v));
      FloatVector p = r.fma(e7, e6).fma(r, e5).fma(r, e4).fma(r, e3).fma(r, e2).fma(r, one).mul(r);
      FloatVector scale =
          biased
              .reinterpretAsInts()
              .lanewise(VectorOperators.LSHL, SIGNIFICAND_BITS)
              .reinterpretAsFloats();
      if (function == Exponential.EXP) {
        FloatVector flushed = scale.sub(FLUSHER).add(FLUSHER);
        p.fma(flushed, flushed).mul(flushed).intoArray(out, at + i);
      } else if (function == Exponential.SIGMOID) {
        one.div(p.fma(scale, scale).fma(scale, one)).intoArray(out, at + i);
      } else {
        FloatVector square = scale.mul(scale);
        FloatVector expm1 = p.mul(square).sub(one.sub(square));
        expm1.div(expm1.add(2f)).intoArray(out, at + i);
      }
    }
  }
}
