package org.isotensor;

/**
 * The result of {@link Tensor#batchNorm(Tensor, Tensor, double)}. Gradients pass through all three.
 *
 * @param output the normalized batch
 * @param mean that of each channel
 * @param variance that of each channel. It is biased: the sum of squares is divided by the number m
 *     of the channel's elements. PyTorch's running variance follows {@code variance * m / (m - 1)}
 */
public record BatchNorm(Tensor output, Tensor mean, Tensor variance) implements AutoCloseable {
  /** Closes the three tensors. */
  @Override
  public void close() {
    output.close();
    mean.close();
    variance.close();
  }
}
