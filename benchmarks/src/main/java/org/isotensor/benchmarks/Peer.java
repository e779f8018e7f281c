package org.isotensor.benchmarks;

/**
 * One way to do the work of {@link OpBenchmark}: an engine called directly, as its documentation
 * recommends, or Isotensor. All data is float32, and each method that returns a tensor allocates
 * it.
 *
 * @param <T> the type of tensor
 */
interface Peer<T> extends AutoCloseable {
  T constant(float value, long... dims);

  /** Copies row-major data into the engine. */
  T upload(float[] data, long... dims);

  /** Copies a tensor to a new row-major array. */
  float[] readBack(T x);

  T add(T a, T b);

  /** Adds up all elements. */
  T sum(T x);

  /** Takes the softmax of each row of a matrix. */
  T softmax(T x);

  T matmul(T a, T b);

  /**
   * Convolves with stride 1 and padding 1. The operands and the result have the layout that {@link
   * #channelsLast} asks for.
   */
  T conv2d(T images, T kernel);

  /**
   * Tells whether images are {@code [N, H, W, C]} and kernels {@code [3, 3, C, O]}, rather than
   * {@code [N, C, H, W]} and {@code [O, C, 3, 3]}.
   */
  default boolean channelsLast() {
    return false;
  }

  /** Frees a tensor's memory now. */
  void release(T x);

  @Override
  void close();
}
