package org.isotensor.internal.host.attention;

import java.util.Arrays;

/** The loops for {@code double}. */
enum DoubleLoops implements Loops {
  INSTANCE;

  @Override
  public double get(Object x, int index) {
    return ((double[]) x)[index];
  }

  @Override
  public void fill(Object x, int from, int to, double value) {
    Arrays.fill((double[]) x, from, to, value);
  }

  @Override
  public void shift(Object x, int from, int to, double term) {
    double[] y = (double[]) x;
    for (int i = from; i < to; i++) {
      y[i] += term;
    }
  }

  @Override
  public void scale(Object x, int from, int to, double factor) {
    double[] y = (double[]) x;
    for (int i = from; i < to; i++) {
      y[i] *= factor;
    }
  }

  @Override
  public void divide(Object x, int from, int to, double divisor) {
    double[] y = (double[]) x;
    for (int i = from; i < to; i++) {
      y[i] /= divisor;
    }
  }

  @Override
  public void add(Object terms, Object sums, int count) {
    double[] x = (double[]) terms;
    double[] y = (double[]) sums;
    for (int i = 0; i < count; i++) {
      y[i] += x[i];
    }
  }

  @Override
  public void multiply(Object factors, Object products, int count) {
    double[] x = (double[]) factors;
    double[] y = (double[]) products;
    for (int i = 0; i < count; i++) {
      y[i] *= x[i];
    }
  }

  @Override
  public void addMultiple(Object x, double factor, Object y, int from, int to) {
    double[] terms = (double[]) x;
    double[] sums = (double[]) y;
    for (int i = from; i < to; i++) {
      sums[i] = Math.fma(factor, terms[i], sums[i]);
    }
  }

  @Override
  public void hide(byte[] mask, Object scores, int at, int count) {
    double[] s = (double[]) scores;
    for (int i = 0; i < count; i++) {
      if (mask[i] == 0) {
        s[at + i] = Double.NEGATIVE_INFINITY;
      }
    }
  }

  @Override
  public void addMask(Object mask, Object scores, int at, int count) {
    double[] m = (double[]) mask;
    double[] s = (double[]) scores;
    for (int i = 0; i < count; i++) {
      s[at + i] = m[i] == Double.NEGATIVE_INFINITY ? m[i] : s[at + i] + m[i];
    }
  }

  @Override
  public void rotate(
      Object x, int at, int step, int gap, Object cosines, Object sines, int angle, int pairs) {
    double[] row = (double[]) x;
    double[] cos = (double[]) cosines;
    double[] sin = (double[]) sines;
    for (int i = 0; i < pairs; i++) {
      int first = at + i * step;
      double a = row[first];
      double b = row[first + gap];
      row[first] = a * cos[angle + i] - b * sin[angle + i];
      row[first + gap] = b * cos[angle + i] + a * sin[angle + i];
    }
  }
}
