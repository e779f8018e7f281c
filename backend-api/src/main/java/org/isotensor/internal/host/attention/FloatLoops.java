package org.isotensor.internal.host.attention;

import java.util.Arrays;
import org.isotensor.internal.host.elementwise.ScalarOperandLoops;

/** The loops for {@code float}. */
enum FloatLoops implements Loops {
  INSTANCE;

  @Override
  public double get(Object x, int index) {
    return ((float[]) x)[index];
  }

  @Override
  public void fill(Object x, int from, int to, double value) {
    Arrays.fill((float[]) x, from, to, (float) value);
  }

  @Override
  public void shift(Object x, int from, int to, double term) {
    ScalarOperandLoops.add((float[]) x, (float) term, (float[]) x, from, to);
  }

  @Override
  public void scale(Object x, int from, int to, double factor) {
    ScalarOperandLoops.multiply((float[]) x, (float) factor, (float[]) x, from, to);
  }

  @Override
  public void divide(Object x, int from, int to, double divisor) {
    ScalarOperandLoops.divide((float[]) x, (float) divisor, (float[]) x, from, to);
  }

  @Override
  public void add(Object terms, Object sums, int count) {
    float[] x = (float[]) terms;
    float[] y = (float[]) sums;
    for (int i = 0; i < count; i++) {
      y[i] += x[i];
    }
  }

  @Override
  public void multiply(Object factors, Object products, int count) {
    float[] x = (float[]) factors;
    float[] y = (float[]) products;
    for (int i = 0; i < count; i++) {
      y[i] *= x[i];
    }
  }

  @Override
  public void addMultiple(Object x, double factor, Object y, int from, int to) {
    float[] terms = (float[]) x;
    float[] sums = (float[]) y;
    for (int i = from; i < to; i++) {
      sums[i] = Math.fma((float) factor, terms[i], sums[i]);
    }
  }

  @Override
  public void hide(byte[] mask, Object scores, int at, int count) {
    float[] s = (float[]) scores;
    for (int i = 0; i < count; i++) {
      if (mask[i] == 0) {
        s[at + i] = Float.NEGATIVE_INFINITY;
      }
    }
  }

  @Override
  public void addMask(Object mask, Object scores, int at, int count) {
    float[] m = (float[]) mask;
    float[] s = (float[]) scores;
    for (int i = 0; i < count; i++) {
      s[at + i] = m[i] == Float.NEGATIVE_INFINITY ? m[i] : s[at + i] + m[i];
    }
  }

  @Override
  public void rotate(
      Object x, int at, int step, int gap, Object cosines, Object sines, int angle, int pairs) {
    float[] row = (float[]) x;
    float[] cos = (float[]) cosines;
    float[] sin = (float[]) sines;
    for (int i = 0; i < pairs; i++) {
      int first = at + i * step;
      float a = row[first];
      float b = row[first + gap];
      row[first] = a * cos[angle + i] - b * sin[angle + i];
      row[first + gap] = b * cos[angle + i] + a * sin[angle + i];
    }
  }
}
