package org.isotensor.internal.replicas;

import java.util.HashMap;
import java.util.Map;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Value;

/** Collects one replica's terms. Closing it frees those that have not become a {@link Partial}. */
final class Leaf implements AutoCloseable {
  private final double weight;
  private final Map<Term, Tensor> tensors = new HashMap<>();

  Leaf(double weight) {
    this.weight = weight;
  }

  /** Without weight, a replica stays out of a mean altogether, since 0 times NaN is not 0. */
  void add(Term term, Tensor x, boolean isMean) {
    if (!isMean) {
      tensors.put(term, Sums.term(x));
    } else if (weight > 0) {
      tensors.put(term, Sums.term(x, weight));
    }
  }

  /** Adds a term that no other replica has, and that so keeps its dtype. */
  void addOwn(Term term, Value x) {
    tensors.put(term, x.retain(Driver.OP));
  }

  Partial withLoss(double loss) {
    Map<Term, Double> weights = new HashMap<>();
    tensors.keySet().forEach(term -> weights.put(term, weight));
    Partial partial =
        new Partial(new Totals(weight, weight > 0 ? weight * loss : 0, weights), tensors);
    tensors.clear();
    return partial;
  }

  @Override
  public void close() {
    tensors.values().forEach(Tensor::close);
  }
}
