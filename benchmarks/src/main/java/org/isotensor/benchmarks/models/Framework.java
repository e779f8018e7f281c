package org.isotensor.benchmarks.models;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The layers that the trained models are made of. A method that returns a function creates that
 * layer's parameters.
 *
 * @param <T> the type of tensors
 */
interface Framework<T> {
  float EPSILON = 1e-5f;

  /** The share of a batch's statistics in the running ones. */
  float MOMENTUM = 0.1f;

  T data(Initial values);

  T ids(long[] values, long... dims);

  UnaryOperator<T> embedding(Initial table);

  /** Takes weights {@code [out, in]}. */
  UnaryOperator<T> linear(Initial weights, Initial bias);

  UnaryOperator<T> layerNorm(int width);

  /** Normalizes by the batch's statistics, and updates the running ones. */
  UnaryOperator<T> batchNorm(int channels);

  /** Pads by half the kernel's size. */
  UnaryOperator<T> convolution(Initial kernel, @Nullable Initial bias, int stride, int groups);

  /** Maps {@code [steps, batch, in]} to the state after each step. Gates are in PyTorch's order. */
  UnaryOperator<T> lstm(Initial inputWeights, Initial stateWeights, Initial bias);

  /** Takes queries, keys and values side by side, as {@code [batch, length, 3 * width]}. */
  T causalAttention(T projected, int heads);

  T add(T a, T b);

  T gelu(T x);

  T relu(T x);

  T relu6(T x);

  /** Halves the height and the width, with a window of 2 or 3. */
  T maxPool(T images, int size);

  T meanOfPlanes(T images);

  /** Frees what the steps make, except their result and what the gradient needs. */
  T scoped(Supplier<T> steps);

  /** Takes a step of {@link AdamW} on the mean cross-entropy, and returns that loss. */
  float train(Supplier<T> logits, T labels);

  /** Applies layers in turn, and frees the result of each when the next has used it. */
  default UnaryOperator<T> chain(List<UnaryOperator<T>> layers) {
    return layers.stream()
        .reduce((first, second) -> x -> scoped(() -> second.apply(first.apply(x))))
        .orElseThrow();
  }

  default UnaryOperator<T> residual(List<UnaryOperator<T>> layers, UnaryOperator<T> shortcut) {
    UnaryOperator<T> body = chain(layers);
    return x -> scoped(() -> add(body.apply(x), shortcut.apply(x)));
  }
}
