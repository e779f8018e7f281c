package org.isotensor.internal.generator;

/** A column of float32 values. */
final class FloatColumn extends Column {
  private final float[] values;
  private final FloatFunctions functions;

  FloatColumn(int capacity) {
    values = new float[capacity];
    functions = new FloatFunctions();
  }

  @Override
  public float[] array() {
    return values;
  }

  @Override
  public double get(int i) {
    return values[i];
  }

  @Override
  public void set(int i, double value) {
    values[i] = (float) value;
  }

  @Override
  public double tiny() {
    return Float.MIN_NORMAL;
  }

  @Override
  public double huge() {
    return Float.MAX_VALUE;
  }

  @Override
  public double halfStep() {
    return 0x1p-24;
  }

  @Override
  public Column add(double term, int from, int to) {
    float[] x = values;
    float b = (float) term;
    for (int i = from; i < to; i++) {
      x[i] += b;
    }
    return this;
  }

  @Override
  public Column mul(double factor) {
    float[] x = values;
    float a = (float) factor;
    for (int i = 0; i < size; i++) {
      x[i] *= a;
    }
    return this;
  }

  @Override
  public Column scale(double factor, double term) {
    float[] x = values;
    float a = (float) factor;
    float b = (float) term;
    for (int i = 0; i < size; i++) {
      x[i] = x[i] * a + b;
    }
    return this;
  }

  @Override
  public Column scale(Column factors, Column terms) {
    float[] x = values;
    float[] a = ((FloatColumn) factors).values;
    float[] b = ((FloatColumn) terms).values;
    for (int i = 0; i < size; i++) {
      x[i] = x[i] * a[i] + b[i];
    }
    return this;
  }

  @Override
  public Column add(Column terms) {
    float[] x = values;
    float[] y = ((FloatColumn) terms).values;
    for (int i = 0; i < size; i++) {
      x[i] += y[i];
    }
    return this;
  }

  @Override
  public Column sub(Column terms) {
    float[] x = values;
    float[] y = ((FloatColumn) terms).values;
    for (int i = 0; i < size; i++) {
      x[i] -= y[i];
    }
    return this;
  }

  @Override
  public Column mul(Column factors) {
    float[] x = values;
    float[] y = ((FloatColumn) factors).values;
    for (int i = 0; i < size; i++) {
      x[i] *= y[i];
    }
    return this;
  }

  @Override
  public Column div(Column divisors) {
    float[] x = values;
    float[] y = ((FloatColumn) divisors).values;
    for (int i = 0; i < size; i++) {
      x[i] /= y[i];
    }
    return this;
  }

  @Override
  public Column max(Column others) {
    float[] x = values;
    float[] y = ((FloatColumn) others).values;
    for (int i = 0; i < size; i++) {
      x[i] = Math.max(x[i], y[i]);
    }
    return this;
  }

  @Override
  public Column clamp(double least, double most) {
    float[] x = values;
    float low = (float) least;
    float high = (float) most;
    for (int i = 0; i < size; i++) {
      x[i] = Math.min(Math.max(x[i], low), high);
    }
    return this;
  }

  @Override
  public Column abs() {
    float[] x = values;
    for (int i = 0; i < size; i++) {
      x[i] = Math.abs(x[i]);
    }
    return this;
  }

  @Override
  public Column sqrt() {
    float[] x = values;
    for (int i = 0; i < size; i++) {
      x[i] = (float) Math.sqrt(x[i]);
    }
    return this;
  }

  @Override
  public Column minusLog() {
    functions.minusLog(values, size);
    return this;
  }

  @Override
  public Column exp() {
    functions.exp(values, size);
    return this;
  }

  @Override
  public Column sine() {
    float[] x = values;
    for (int i = 0; i < size; i++) {
      x[i] = Normal32.sineOfTurns(x[i]);
    }
    return this;
  }
}
