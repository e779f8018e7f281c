package org.isotensor.internal.sampling;

import org.isotensor.DType;
import org.isotensor.internal.generator.Column;
import org.isotensor.internal.generator.Rounding;
import org.isotensor.internal.generator.Sites;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.random.Family;

/** The families whose value is a function of one uniform or normal value. */
final class Transforms {
  private static final double ABOVE_ALL_EXPONENTIALS = 64;

  private final Family family;
  private final Workspace space;
  private final Rounding result;
  private final Column x;
  private final Column other;

  Transforms(Family family, Workspace space, DType result) {
    this.family = family;
    this.space = space;
    this.result = new Rounding(result);
    x = space.column();
    other = space.column();
  }

  Object draw(Sites tile) {
    Column first = space.parameter(0, tile);
    switch (family) {
      case UNIFORM -> uniform(tile, first, space.parameter(1, tile));
      case EXPONENTIAL -> exponential(tile, first);
      case LOG_NORMAL ->
          standard(tile).scale(space.parameter(1, tile), first).exp().clamp(x.tiny(), x.huge());
      default -> standard(tile).scale(space.parameter(1, tile), first).clamp(-x.huge(), x.huge());
    }
    return x.array();
  }

  /** Returns the values for the location 0 and the scale 1. */
  private Column standard(Sites tile) {
    return switch (family) {
      case GUMBEL -> space.streams.exponentials(0, tile, x).minusLog();
      case LAPLACE -> {
        Column distance = other.copy(open(tile).scale(2, -1)).abs();
        yield x.div(distance).mul(distance.scale(-1, 1).minusLog());
      }
      case LOGISTIC -> {
        other.copy(open(tile));
        yield x.scale(-1, 1).div(other).minusLog();
      }
      case CAUCHY -> {
        Column cosine = other.copy(open(tile).scale(0.5, -0.25)).abs().scale(-1, 0.25).sine();
        yield x.sine().div(cosine);
      }
      default -> space.streams.normals(0, tile, x);
    };
  }

  private void exponential(Sites tile, Column scale) {
    space.streams.exponentials(0, tile, x);
    if (!space.isConstant(0) || scale.get(0) > x.huge() / ABOVE_ALL_EXPONENTIALS) {
      x.mul(scale).clamp(-x.huge(), x.huge());
    } else if (scale.get(0) != 1) {
      x.mul(scale.get(0));
    }
  }

  private Column open(Sites tile) {
    return space.streams.openUniforms(0, tile, x);
  }

  private void uniform(Sites tile, Column min, Column max) {
    space.streams.uniforms(0, tile, x).scale(other.copy(max).sub(min), min);
    boolean roundsAgain = ElementType.of(result.dtype()).isNarrow();
    for (int i = 0; i < tile.count(); i++) {
      double value = roundsAgain ? result.nearest(x.get(i)) : x.get(i);
      double bound = max.get(i);
      if (value >= bound && min.get(i) < bound) {
        x.set(i, result.below(bound));
      }
    }
  }
}
