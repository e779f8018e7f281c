package org.isotensor;

import java.util.List;

/**
 * The derivative of a user's own operation with several results; see {@link
 * Backend#customGradients}.
 */
@FunctionalInterface
public interface GradientsFunction {
  /**
   * Returns the gradient of the loss with respect to each input, on the terms of {@link
   * GradientFunction#apply}.
   *
   * @param gradients the gradient of the loss with respect to each of {@code outputs}; zeros for
   *     one that the loss does not depend on
   * @param inputs the operation's inputs, kept alive by the tape
   * @param outputs its results, kept alive by the tape
   */
  List<Tensor> apply(List<Tensor> gradients, List<Tensor> inputs, List<Tensor> outputs);
}
