package org.isotensor.tck.internal.compute;

import java.util.function.BiFunction;
import org.isotensor.Scan;
import org.isotensor.TopK;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Indexing;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Multiplying;
import org.isotensor.tck.internal.compute.reference.Normalization;
import org.isotensor.tck.internal.compute.reference.Reductions;

/** The methods of {@link Tensor} that compute along one axis, each paired with its reference. */
public final class AxisOps {
  private AxisOps() {}

  public static Op argmax(int axis) {
    return Op.copying("argmax", x -> x.argmax(axis), x -> Reductions.argExtreme(x, true, axis))
        .given(axis);
  }

  public static Op argmin(int axis) {
    return Op.copying("argmin", x -> x.argmin(axis), x -> Reductions.argExtreme(x, false, axis))
        .given(axis);
  }

  public static Op argsort(int axis) {
    return Op.copying(
            "argsort", x -> x.argsort(axis), x -> Reductions.argsort(x, false, x.dim(axis), axis))
        .given(axis);
  }

  public static Op topValues(int k, int axis) {
    return Op.copying(
            "topK",
            x -> {
              TopK top = x.topK(k, axis);
              top.indices().close();
              return top.values();
            },
            x -> Indexing.takeAlongAxis(x, Reductions.argsort(x, true, k, axis), axis))
        .given(k, axis, "values");
  }

  public static Op topIndices(int k, int axis) {
    return Op.copying(
            "topK",
            x -> {
              TopK top = x.topK(k, axis);
              top.values().close();
              return top.indices();
            },
            x -> Reductions.argsort(x, true, k, axis))
        .given(k, axis, "indices");
  }

  public static Op cumsum(int axis) {
    return Op.of("cumsum", x -> x.cumsum(axis), x -> Reductions.cumsum(x, axis)).given(axis);
  }

  static Op cumsum(int axis, Scan scan) {
    return Op.of(
            "cumsum", x -> x.cumsum(axis, scan), x -> scanned(x, axis, scan, 0, Reductions::cumsum))
        .given(axis, scan);
  }

  static Op cumprod(int axis) {
    return Op.of("cumprod", x -> x.cumprod(axis), x -> Multiplying.cumprod(x, axis)).given(axis);
  }

  static Op cumprod(int axis, Scan scan) {
    return Op.of(
            "cumprod",
            x -> x.cumprod(axis, scan),
            x -> scanned(x, axis, scan, 1, Multiplying::cumprod))
        .given(axis, scan);
  }

  /** An exclusive scan is the inclusive one of an axis that starts with a neutral element. */
  private static Expected scanned(
      Dense x, int axis, Scan scan, int neutral, BiFunction<Dense, Integer, Expected> inclusive) {
    if (scan == Scan.REVERSED || scan == Scan.REVERSED_EXCLUSIVE) {
      Scan forward = scan == Scan.REVERSED ? Scan.INCLUSIVE : Scan.EXCLUSIVE;
      return scanned(Movement.flip(x, axis), axis, forward, neutral, inclusive)
          .moved(y -> Movement.flip(y, axis));
    }
    int[] before = new int[x.rank()];
    before[Math.floorMod(axis, x.rank())] = scan == Scan.EXCLUSIVE ? 1 : 0;
    Dense padded = Movement.pad(x, before, new int[x.rank()], Dense.filled(x.dtype(), neutral));
    return inclusive.apply(Movement.select(padded, axis, x.dim(axis), i -> i), axis);
  }

  static Op diff(int axis) {
    return Op.of("diff", x -> x.diff(axis), x -> Expected.exact(Reductions.diff(x, axis, 1)))
        .given(axis);
  }

  static Op diff(int axis, int order) {
    return Op.of(
            "diff", x -> x.diff(axis, order), x -> Expected.exact(Reductions.diff(x, axis, order)))
        .given(axis, order);
  }

  public static Op softmax(int axis) {
    return Op.of("softmax", x -> x.softmax(axis), x -> Normalization.softmax(x, axis)).given(axis);
  }

  public static Op logSoftmax(int axis) {
    return Op.of("logSoftmax", x -> x.logSoftmax(axis), x -> Normalization.logSoftmax(x, axis))
        .given(axis);
  }

  public static Op l2Normalize(int axis) {
    return Op.of("l2Normalize", x -> x.l2Normalize(axis), x -> Normalization.l2Normalize(x, axis))
        .given(axis);
  }

  public static Op layerNorm(int axis, double epsilon) {
    return Op.of(
            "layerNorm",
            x -> x.layerNorm(axis, epsilon),
            x -> Normalization.layerNorm(x, axis, epsilon))
        .given(axis, epsilon);
  }

  public static Op affineLayerNorm(double epsilon) {
    return new Op(
            "layerNorm",
            "",
            t -> t.get(0).layerNorm(t.get(1), t.get(2), epsilon),
            x -> Normalization.layerNorm(x.get(0), x.get(1), x.get(2), epsilon))
        .given(epsilon);
  }
}
