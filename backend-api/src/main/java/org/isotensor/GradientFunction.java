package org.isotensor;

import java.util.List;

/** The derivative of a user's own operation; see {@link Backend#customGradient}. */
@FunctionalInterface
public interface GradientFunction {
  /**
   * Returns the gradient of the loss with respect to each input, in that input's shape and dtype;
   * the entry of an input that is not a float is ignored. Runs in a scope of its own. The arguments
   * are borrowed: do not close them. It may open tapes, and outer tapes record it.
   *
   * @param gradient the gradient of the loss with respect to {@code output}
   * @param inputs the operation's inputs, kept alive by the tape
   * @param output its result, kept alive by the tape
   */
  List<Tensor> apply(Tensor gradient, List<Tensor> inputs, Tensor output);
}
