package org.isotensor.internal.sampling;

import org.isotensor.internal.generator.Column;
import org.isotensor.internal.generator.Sites;
import org.isotensor.random.Family;

/** The families whose value comes from one gamma value: gamma, chi-squared and Student's t. */
final class GammaRelatives {
  private final Family family;
  private final Workspace space;
  private final Gammas gammas;
  private final Column other;

  GammaRelatives(Family family, Workspace space) {
    this.family = family;
    this.space = space;
    gammas = new Gammas(space, 0, family == Family.GAMMA ? 1 : 0.5, 0);
    other = space.column();
  }

  Object draw(Sites tile) {
    gammas.draw(tile);
    if (family == Family.STUDENT_T) {
      return studentT(tile).array();
    }
    // The exponential is split in two, so that it underflows only where the value does.
    Column root = gammas.hasExponents() ? gammas.exponents.mul(0.5).exp() : null;
    Column x = root == null ? gammas.factors : gammas.factors.mul(root);
    Column scaled = family == Family.GAMMA ? x.mul(space.parameter(1, tile)) : x.mul(2);
    return (root == null ? scaled : scaled.mul(root)).clamp(x.tiny(), x.huge()).array();
  }

  private Column studentT(Sites tile) {
    Column spread = other.copy(gammas.shapes()).resize(tile.count()).div(gammas.factors).sqrt();
    Column x = space.streams.normals(Gammas.SECOND_DRAW, tile, gammas.factors).mul(spread);
    if (gammas.hasExponents()) {
      // Bounded, since an infinity could meet a normal value of 0.
      Column root = gammas.exponents.mul(-0.25).exp().clamp(0, x.huge());
      x.mul(root).mul(root);
    }
    return x.clamp(-x.huge(), x.huge());
  }
}
