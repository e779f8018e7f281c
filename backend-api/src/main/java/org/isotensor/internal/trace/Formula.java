package org.isotensor.internal.trace;

import static org.isotensor.internal.trace.Tracer.OP;

import java.util.List;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.CoreTape;
import org.isotensor.internal.runtime.Value;

/** An element-wise function of symbolic tensors: a user's, or one that follows from it. */
@FunctionalInterface
interface Formula {
  List<Tensor> apply(List<Tensor> tensors, List<Tensor> scalars);

  /** Returns the formula of the results at these positions. */
  default Formula only(List<Integer> results) {
    return (tensors, scalars) -> pick(apply(tensors, scalars), results);
  }

  /**
   * Returns the formula of the gradients of some tensors. After this one's tensors, it takes a
   * gradient for each result that is reached. As in any backward pass, none is rounded to 16 bits.
   */
  default Formula gradients(List<Integer> reached, List<Integer> wanted) {
    return (all, scalars) -> {
      List<Tensor> tensors = all.subList(0, all.size() - reached.size());
      List<Tensor> sources = pick(tensors, wanted);
      return CoreTape.sharesOf(
          Value.of(all.get(0)).core,
          OP,
          sources,
          () -> pick(apply(tensors, scalars), reached),
          all.subList(tensors.size(), all.size()));
    };
  }

  static <T> List<T> pick(List<T> items, List<Integer> positions) {
    return positions.stream().map(items::get).toList();
  }
}
