package org.isotensor.internal.generator;

/** A column of float64 values. */
final class DoubleColumn extends Column {
  private final double[] values;
  private double[] scratch = {};

  DoubleColumn(int capacity) {
    values = new double[capacity];
  }

  @Override
  public double[] array() {
    return values;
  }

  @Override
  public double get(int i) {
    return values[i];
  }

  @Override
  public void set(int i, double value) {
    values[i] = value;
  }

  @Override
  public double tiny() {
    return Double.MIN_NORMAL;
  }

  @Override
  public double huge() {
    return Double.MAX_VALUE;
  }

  @Override
  public double halfStep() {
    return 0x1p-53;
  }

  @Override
  public Column add(double term, int from, int to) {
    double[] x = values;
    for (int i = from; i < to; i++) {
      x[i] += term;
    }
    return this;
  }

  @Override
  public Column mul(double factor) {
    double[] x = values;
    for (int i = 0; i < size; i++) {
      x[i] *= factor;
    }
    return this;
  }

  @Override
  public Column scale(double factor, double term) {
    double[] x = values;
    for (int i = 0; i < size; i++) {
      x[i] = x[i] * factor + term;
    }
    return this;
  }

  @Override
  public Column scale(Column factors, Column terms) {
    double[] x = values;
    double[] a = ((DoubleColumn) factors).values;
    double[] b = ((DoubleColumn) terms).values;
    for (int i = 0; i < size; i++) {
      x[i] = x[i] * a[i] + b[i];
    }
    return this;
  }

  @Override
  public Column add(Column terms) {
    double[] x = values;
    double[] y = ((DoubleColumn) terms).values;
    for (int i = 0; i < size; i++) {
      x[i] += y[i];
    }
    return this;
  }

  @Override
  public Column sub(Column terms) {
    double[] x = values;
    double[] y = ((DoubleColumn) terms).values;
    for (int i = 0; i < size; i++) {
      x[i] -= y[i];
    }
    return this;
  }

  @Override
  public Column mul(Column factors) {
    double[] x = values;
    double[] y = ((DoubleColumn) factors).values;
    for (int i = 0; i < size; i++) {
      x[i] *= y[i];
    }
    return this;
  }

  @Override
  public Column div(Column divisors) {
    double[] x = values;
    double[] y = ((DoubleColumn) divisors).values;
    for (int i = 0; i < size; i++) {
      x[i] /= y[i];
    }
    return this;
  }

  @Override
  public Column max(Column others) {
    double[] x = values;
    double[] y = ((DoubleColumn) others).values;
    for (int i = 0; i < size; i++) {
      x[i] = Math.max(x[i], y[i]);
    }
    return this;
  }

  @Override
  public Column clamp(double least, double most) {
    double[] x = values;
    for (int i = 0; i < size; i++) {
      x[i] = Math.min(Math.max(x[i], least), most);
    }
    return this;
  }

  @Override
  public Column abs() {
    double[] x = values;
    for (int i = 0; i < size; i++) {
      x[i] = Math.abs(x[i]);
    }
    return this;
  }

  @Override
  public Column sqrt() {
    double[] x = values;
    for (int i = 0; i < size; i++) {
      x[i] = Math.sqrt(x[i]);
    }
    return this;
  }

  @Override
  public Column minusLog() {
    Logarithm.minusLog(values, scratch(), size);
    return this;
  }

  @Override
  public Column exp() {
    clamp(Exp.LEAST, Exp.MOST);
    Exp.exp(values, scratch(), size);
    return this;
  }

  @Override
  public Column sine() {
    Normal64.sinesOfTurns(values, size);
    return this;
  }

  private double[] scratch() {
    if (scratch.length < size) {
      scratch = new double[size];
    }
    return scratch;
  }
}
