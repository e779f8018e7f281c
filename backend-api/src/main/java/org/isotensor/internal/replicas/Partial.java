package org.isotensor.internal.replicas;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.isotensor.Tensor;

/** What the replicas under one node of the tree add up to. One thread uses it at a time. */
public final class Partial implements AutoCloseable {
  private final Map<Term, Tensor> tensors;
  private Totals totals;

  /** Takes ownership of a tensor for each term of {@code totals}. */
  public Partial(Totals totals, Map<Term, Tensor> tensors) {
    this.totals = totals;
    this.tensors = new TreeMap<>(tensors);
  }

  static Partial empty() {
    return new Partial(Totals.NONE, Map.of());
  }

  public Totals totals() {
    return totals;
  }

  /** Returns the tensors, in the order of their terms. They stay open until this closes. */
  public Map<Term, Tensor> tensors() {
    return Collections.unmodifiableMap(tensors);
  }

  /** Adds the right sibling. That is closed in any case, and this one too if it fails. */
  Partial absorb(Partial right) {
    try (right) {
      for (Term term : List.copyOf(right.tensors.keySet())) {
        tensors.merge(term, Objects.requireNonNull(right.tensors.remove(term)), Sums::merge);
      }
      totals = totals.plus(right.totals);
      return this;
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  @Override
  public void close() {
    tensors.values().forEach(Tensor::close);
    tensors.clear();
  }
}
