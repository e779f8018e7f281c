package org.isotensor;

/**
 * The result of {@link Tensor#topK}.
 *
 * @param values the largest elements, largest first
 * @param indices where they stood, as {@code INT64}
 */
public record TopK(Tensor values, Tensor indices) implements AutoCloseable {
  /** Closes both tensors. */
  @Override
  public void close() {
    values.close();
    indices.close();
  }
}
