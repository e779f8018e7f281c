package org.isotensor.internal.sampling;

import org.isotensor.internal.generator.Column;
import org.isotensor.internal.generator.Sites;
import org.isotensor.random.Family;
import org.jspecify.annotations.Nullable;

/**
 * The law of each count in a tile.
 *
 * @param common that of all of them, if they have the same parameters
 */
record Laws(Family family, Column first, Column last, @Nullable CountLaw common) {
  static Laws of(Family family, Workspace space, Sites tile) {
    Column first = space.parameter(0, tile);
    Column last = family == Family.BINOMIAL ? space.parameter(1, tile) : first;
    CountLaw common =
        space.areAllConstant() ? CountLaw.of(family, first.get(0), last.get(0)) : null;
    return new Laws(family, first, last, common);
  }

  CountLaw at(int position) {
    return common != null ? common : CountLaw.of(family, first.get(position), last.get(position));
  }

  /** The same, for a family other than the geometric one. */
  CountLaw.Bell bell(int position) {
    return (CountLaw.Bell) at(position);
  }
}
