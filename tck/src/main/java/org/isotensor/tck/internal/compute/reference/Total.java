package org.isotensor.tck.internal.compute.reference;

/**
 * A sum that carries its rounding errors along, and so is as good as one in twice the precision.
 */
final class Total {
  private double sum;
  private double lost;
  private double magnitude;
  private int terms;

  static Total of(double[] values) {
    Total total = new Total();
    for (double value : values) {
      total.add(value);
    }
    return total;
  }

  void add(double term) {
    double next = sum + term;
    double taken = next - sum;
    lost += (sum - (next - taken)) + (term - taken);
    sum = next;
    magnitude += Math.abs(term);
    terms++;
  }

  void addProduct(double a, double b) {
    double product = a * b;
    lost += Math.fma(a, b, -product);
    add(product);
  }

  double value() {
    return Double.isFinite(sum) ? sum + lost : sum;
  }

  /** Returns the sum of the terms' magnitudes. */
  double magnitude() {
    return magnitude;
  }

  int terms() {
    return terms;
  }

  /** Returns the sum, with a tolerance relative to the sum of magnitudes. */
  Estimate within(double tolerance) {
    return new Estimate(value(), tolerance * magnitude);
  }
}
