package org.isotensor;

/**
 * The result of {@link Tensor#unique}. All but the values are {@code INT64}.
 *
 * @param values a vector of the distinct elements, in ascending order
 * @param indices the row-major index at which each value first occurs
 * @param inverse in the tensor's shape, the index of each element among the values
 * @param counts how often each value occurs
 */
public record Unique(Tensor values, Tensor indices, Tensor inverse, Tensor counts)
    implements AutoCloseable {
  /** Closes all four tensors. */
  @Override
  public void close() {
    values.close();
    indices.close();
    inverse.close();
    counts.close();
  }
}
