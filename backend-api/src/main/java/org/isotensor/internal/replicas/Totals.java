package org.isotensor.internal.replicas;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/**
 * The numbers of a partial sum, which travel apart from its tensors.
 *
 * @param weight the sum of the replicas' weights
 * @param loss the sum of their losses, each times its weight
 * @param terms each of its tensors, with the sum of the weights of the replicas that gave one
 */
public record Totals(double weight, double loss, Map<Term, Double> terms) implements Serializable {
  static final Totals NONE = new Totals(0, 0, Map.of());

  public Totals {
    terms = Map.copyOf(terms);
  }

  public Totals plus(Totals sibling) {
    Map<Term, Double> both = new HashMap<>(terms);
    sibling.terms.forEach((term, weight) -> both.merge(term, weight, Double::sum));
    return new Totals(weight + sibling.weight, loss + sibling.loss, both);
  }
}
