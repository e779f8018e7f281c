package org.isotensor.internal.sampling;

import org.isotensor.internal.generator.Column;
import org.isotensor.internal.generator.Logarithm;
import org.isotensor.internal.generator.Sites;

/**
 * Standard gamma values by Marsaglia and Tsang's method, each as {@code factor * exp(exponent)}, so
 * that those of a small shape can be compared even where they underflow.
 */
final class Gammas {
  /** The first stream of a draw that goes with one from stream 0 on. */
  static final int SECOND_DRAW = 1 << 31;

  final Column factors;

  /** These are 0 for a shape of 1 or more, and valid only if {@link #hasExponents}. */
  final Column exponents;

  private final Workspace space;
  private final int parameter;
  private final double share;
  private final int firstStream;
  private final Column shapes;

  /** Minus 1 where the shape is below 1, and otherwise 0. */
  private final Column smallShapes;

  private final Column d;
  private final Column margins;
  private final Column uniforms;
  private final Column retriedD;
  private final Column retriedFactors;
  private final int[] pending;
  private final int[] rejected;
  private boolean hasExponents;

  /** The shapes are a share of one of the parameters. */
  Gammas(Workspace space, int parameter, double share, int firstStream) {
    this.space = space;
    this.parameter = parameter;
    this.share = share;
    this.firstStream = firstStream;
    factors = space.column();
    exponents = space.column();
    shapes = space.column();
    smallShapes = space.column();
    d = space.column();
    margins = space.column();
    uniforms = space.column();
    retriedD = space.column();
    retriedFactors = space.column();
    pending = new int[space.capacity];
    rejected = new int[space.capacity];
  }

  /** Returns the shapes of the tile that was drawn last. */
  Column shapes() {
    return shapes;
  }

  /** Returns whether that tile has a shape below 1. */
  boolean hasExponents() {
    return hasExponents;
  }

  void draw(Sites tile) {
    if (!space.isConstant(parameter) || shapes.size() < tile.count()) {
      prepare(tile);
    }
    int left = attempt(tile, firstStream + 1, d, factors, pending);
    for (int stream = firstStream + 3; left > 0; stream += 2) {
      left = retry(tile, stream, left);
    }
    if (hasExponents) {
      space.streams.exponentials(firstStream, tile, exponents).div(shapes).mul(smallShapes);
    }
  }

  private void prepare(Sites tile) {
    shapes.copy(space.parameter(parameter, tile)).mul(share);
    hasExponents = false;
    for (int i = 0; i < tile.count(); i++) {
      boolean isSmall = shapes.get(i) < 1;
      smallShapes.set(i, isSmall ? -1 : 0);
      hasExponents |= isSmall;
    }
    d.copy(shapes).sub(smallShapes).add(-1.0 / 3);
  }

  /** Returns how many of the pending elements are rejected once more. */
  private int retry(Sites tile, int stream, int count) {
    for (int i = 0; i < count; i++) {
      retriedD.set(i, d.get(pending[i]));
    }
    int left = attempt(tile.among(pending, count), stream, retriedD, retriedFactors, rejected);
    for (int i = 0; i < count; i++) {
      factors.set(pending[i], retriedFactors.get(i));
    }
    for (int i = 0; i < left; i++) {
      pending[i] = pending[rejected[i]];
    }
    return left;
  }

  /** Writes a candidate for each site, lists those that are rejected, and returns their number. */
  private int attempt(Sites sites, int stream, Column ds, Column candidates, int[] rejects) {
    int count = sites.count();
    Column w = space.streams.normals(stream, sites, candidates);
    Column v = space.streams.openUniforms(stream + 1, sites, uniforms);
    GammaLoops.squeeze(w.array(), v.array(), ds.array(), margins.array(), count);
    int doubts = GammaLoops.listUnlessPositive(margins.array(), count, rejects);
    int left = 0;
    for (int j = 0; j < doubts; j++) {
      int i = rejects[j];
      if (!accepts(w.get(i), v.get(i), ds.get(i))) {
        rejects[left++] = i;
      }
    }
    GammaLoops.cube(w.array(), ds.array(), count);
    return left;
  }

  /** The exact test, for the few candidates that the squeeze leaves in doubt. */
  private static boolean accepts(double w, double v, double d) {
    double t = w - 1;
    return w > 0 && Logarithm.log(1 - v) < 3 * d * (Logarithm.log(w) - t * ((t / 3 - 0.5) * t + 1));
  }
}
