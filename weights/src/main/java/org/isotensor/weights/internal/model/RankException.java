package org.isotensor.weights.internal.model;

import org.isotensor.Shape;
import org.isotensor.weights.internal.io.FormatException;

/** A tensor has more axes than a {@link Shape} can, which is no fault of the rest of its file. */
final class RankException extends FormatException {
  private static final long serialVersionUID = 1;

  RankException(int rank) {
    super("the rank is " + rank + ", above the limit of " + Shape.MAX_RANK);
  }
}
