package org.isotensor;

import java.util.List;

/**
 * Records its thread's operations for reverse-mode differentiation. It follows the tensors that it
 * {@link #watch watches}, the values read from trainable variables, and every float result made
 * from them, and keeps what it needs of those alive until it closes. Only its own thread may use
 * it.
 *
 * <p>A tape answers any number of calls. The gradients it returns are constants to itself and to
 * the tapes opened after it. The tapes opened before it follow them, which gives higher
 * derivatives.
 */
public interface Tape extends AutoCloseable {
  /** Follows a float tensor, or later reads of a frozen float variable, from now on. */
  void watch(GradientSource source);

  /**
   * Returns the gradient of {@code loss}, a float tensor of one element, in the shape and dtype of
   * {@code source}; zeros if the loss does not depend on it.
   *
   * @throws IllegalArgumentException if this tape does not follow {@code source}, or if {@code
   *     loss} is made only of gradients that are constants to it
   */
  Tensor gradient(Tensor loss, GradientSource source);

  /**
   * Returns a vector-Jacobian product: the gradient for {@code source} of a loss whose gradient for
   * {@code output} is {@code upstream}. Those two are floats of one dtype and shape.
   */
  Tensor gradient(Tensor output, GradientSource source, Tensor upstream);

  /** As {@link #gradient(Tensor, GradientSource)}, for many sources in one pass. */
  List<Tensor> gradients(Tensor loss, List<? extends GradientSource> sources);

  /**
   * As {@link #gradient(Tensor, GradientSource, Tensor)}, for many outputs and sources in one pass.
   * There is one upstream gradient for each output, and their effects add up.
   */
  List<Tensor> gradients(
      List<Tensor> outputs, List<? extends GradientSource> sources, List<Tensor> upstream);

  /**
   * Adds the gradient of {@code loss} to the {@link Variable#gradient} of each trainable variable
   * that was read on this tape. What variables hold is a constant to every tape.
   *
   * @throws IllegalArgumentException if this tape does not follow {@code loss}, as when the
   *     variables were read before it opened
   */
  void backward(Tensor loss);

  /**
   * As {@link #backward(Tensor)}, of a loss whose gradient for {@code output} is {@code upstream}.
   */
  void backward(Tensor output, Tensor upstream);

  /** Stops this tape, and no other, from recording until the result is closed. Pauses may nest. */
  Pause pause();

  /** Ends the recording and frees what it kept. A second call does nothing. */
  @Override
  void close();

  /** A stretch of code that a tape does not record. */
  interface Pause extends AutoCloseable {
    /** Ends the pause. A second call does nothing. */
    @Override
    void close();
  }
}
