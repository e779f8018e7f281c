package org.isotensor.examples.framework;

import java.util.function.UnaryOperator;
import org.isotensor.Tensor;

/** A function of tensors. It closes nothing: the caller's scope owns every intermediate. */
@FunctionalInterface
public interface Layer {
  Tensor apply(Tensor x, Pass pass);

  /** Returns a layer that has no variables and no randomness. */
  static Layer of(UnaryOperator<Tensor> function) {
    return (x, pass) -> function.apply(x);
  }

  /** Returns this layer followed by another. */
  default Layer then(Layer next) {
    return (x, pass) -> next.apply(apply(x, pass), pass);
  }

  /** Returns this layer with its input added to its output. */
  default Layer residual() {
    return (x, pass) -> x.add(apply(x, pass));
  }
}
