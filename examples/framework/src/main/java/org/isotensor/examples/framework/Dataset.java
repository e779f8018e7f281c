package org.isotensor.examples.framework;

import org.isotensor.Tensor;

/** Inputs and their integer labels, one example for each entry of the first axis. */
public record Dataset(Tensor inputs, Tensor labels) implements AutoCloseable {
  public int size() {
    return (int) inputs.shape().dim(0);
  }

  /** Returns the examples from {@code start}, inclusive, to {@code stop}, exclusive. */
  public Dataset slice(long start, long stop) {
    return new Dataset(inputs.slice(0, start, stop), labels.slice(0, start, stop));
  }

  @Override
  public void close() {
    inputs.close();
    labels.close();
  }
}
