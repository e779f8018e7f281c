package org.isotensor.internal.sampling;

import org.isotensor.internal.generator.Column;
import org.isotensor.internal.generator.Sites;

/**
 * Gamma values over their sum. The greatest exponent is first taken from all of them, so that they
 * never underflow together.
 */
final class Proportions {
  private Proportions() {}

  static final class Beta {
    private final Gammas first;
    private final Gammas second;
    private final Column greatest;

    Beta(Workspace space) {
      first = new Gammas(space, 0, 1, 0);
      second = new Gammas(space, 1, 1, Gammas.SECOND_DRAW);
      greatest = space.column();
    }

    Object draw(Sites tile) {
      first.draw(tile);
      second.draw(tile);
      Column x = first.factors;
      if (first.hasExponents() || second.hasExponents()) {
        Column a = exponents(first);
        Column b = exponents(second);
        greatest.copy(a).max(b);
        x.mul(a.sub(greatest).exp());
        second.factors.mul(b.sub(greatest).exp());
      }
      return x.div(second.factors.add(x)).clamp(x.tiny(), 1 - x.halfStep()).array();
    }

    private static Column exponents(Gammas gammas) {
      return gammas.hasExponents()
          ? gammas.exponents
          : gammas.exponents.copy(gammas.factors).mul(0);
    }
  }

  static final class Dirichlet {
    private final Gammas gammas;
    private final Column ofRow;
    private final int length;

    /** Tiles are whole rows of this length. */
    Dirichlet(Workspace space, int length) {
      this.gammas = new Gammas(space, 0, 1, 0);
      this.ofRow = space.column();
      this.length = length;
    }

    Object draw(Sites tile) {
      gammas.draw(tile);
      Column x = gammas.factors;
      if (gammas.hasExponents()) {
        x.mul(gammas.exponents.sub(greatestOfRows(gammas.exponents)).exp());
      }
      for (int start = 0; start < x.size(); start += length) {
        double sum = 0;
        for (int i = start; i < start + length; i++) {
          sum += x.get(i);
        }
        for (int i = start; i < start + length; i++) {
          x.set(i, x.get(i) / sum);
        }
      }
      return x.clamp(x.tiny(), 1).array();
    }

    private Column greatestOfRows(Column x) {
      for (int start = 0; start < x.size(); start += length) {
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = start; i < start + length; i++) {
          greatest = Math.max(greatest, x.get(i));
        }
        for (int i = start; i < start + length; i++) {
          ofRow.set(i, greatest);
        }
      }
      return ofRow;
    }
  }
}
