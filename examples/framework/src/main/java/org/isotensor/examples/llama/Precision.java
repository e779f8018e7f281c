package org.isotensor.examples.llama;

import java.util.Locale;

/** How a model's weights are held in memory. */
public enum Precision {
  /** In the dtypes of the files. */
  STORED,
  /** With 16-bit floats widened to float32, which takes twice the memory. */
  WIDENED,
  /** With each matrix rounded to int8, and a scale for each of its rows. */
  INT8;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
