package org.isotensor.internal.replicas;

import java.io.Serializable;
import java.util.Comparator;

/**
 * The name of a tensor that goes into a step or comes out of it.
 *
 * @param variable its index in the store's {@code globalVariables()}
 * @param replica the one that an {@code OWN} value belongs to, and otherwise -1
 */
public record Term(Kind kind, int variable, int replica) implements Serializable, Comparable<Term> {
  private static final Comparator<Term> ORDER =
      Comparator.comparingInt(Term::variable)
          .thenComparing(Term::kind)
          .thenComparingInt(Term::replica);

  /** What the tensor is to its variable. */
  public enum Kind {
    /** Goes in: the value from which every replica starts. */
    VALUE,
    /** Goes in and comes out: one replica's value of an {@code ON_READ} variable. */
    OWN,
    /** Comes out: the sum of the gradients, each times its replica's weight. */
    GRADIENT,
    /** Comes out: the sum of the values that were assigned, weighted if for a mean. */
    ASSIGNED,
    /** Comes out: the sum of what was added, weighted if for a mean. */
    ADDED
  }

  static Term of(Kind kind, int variable) {
    return new Term(kind, variable, -1);
  }

  static Term own(int variable, int replica) {
    return new Term(Kind.OWN, variable, replica);
  }

  @Override
  public int compareTo(Term other) {
    return ORDER.compare(this, other);
  }
}
