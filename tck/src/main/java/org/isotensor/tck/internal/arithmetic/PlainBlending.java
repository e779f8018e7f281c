package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.FLOAT64;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Stencil;
import org.isotensor.tck.internal.compute.reference.Stencil.Reading;

/** A mean or a resizing and its gradient, axis by axis as docs/layers/pooling.md defines them. */
final class PlainBlending {
  /** One entry of an axis that is added to another, times a weight. */
  private record Term(int from, int to, double weight) {
    Term reversed() {
      return new Term(to, from, weight);
    }
  }

  private final int[] images;
  private final int[] result;
  private final Stencil stencil;
  private final boolean isMean;

  /** A mean divides at the end, while any other stencil has its divisors in its weights. */
  PlainBlending(int[] images, Stencil stencil, boolean isMean) {
    this.images = images;
    this.result = stencil.resultDims();
    this.stencil = stencil;
    this.isMean = isMean;
  }

  Plain apply(Plain x) {
    Plain sums = x.cast(FLOAT64).reshape(images);
    for (int axis : order()) {
      sums = along(sums, axis, result[axis], terms(axis));
    }
    return divided(sums).cast(x.dtype());
  }

  Plain gradient(Plain upstream) {
    Plain sums = divided(upstream.cast(FLOAT64));
    int[] order = order();
    for (int i = order.length - 1; i >= 0; i--) {
      int axis = order[i];
      sums = along(sums, axis, images[axis], terms(axis).stream().map(Term::reversed).toList());
    }
    return sums.cast(upstream.dtype());
  }

  private int[] order() {
    int last = images.length - 1;
    return IntStream.concat(
            IntStream.rangeClosed(2, last).filter(a -> result[a] <= images[a] && !isLeftOut(a)),
            IntStream.iterate(last, a -> a >= 2, a -> a - 1).filter(a -> result[a] > images[a]))
        .toArray();
  }

  private boolean isLeftOut(int axis) {
    return result[axis] == images[axis]
        && terms(axis).stream().allMatch(term -> term.from == term.to);
  }

  /** They rise by their positions, and then by their pixels. */
  private List<Term> terms(int axis) {
    List<Term> terms = new ArrayList<>();
    for (int position = 0; position < result[axis]; position++) {
      Reading reading = stencil.along(axis - 2).get(position);
      for (int i = 0; i < reading.pixels().length; i++) {
        double weight = isMean ? 1 : reading.weights()[i] / reading.divisor();
        terms.add(new Term(reading.pixels()[i], position, weight));
      }
    }
    return terms;
  }

  private Plain divided(Plain sums) {
    return isMean ? Plain.of(FLOAT64, result, i -> sums.at(i) / divisor(i)) : sums;
  }

  private double divisor(int flat) {
    int[] index = Dims.unravel(flat, result);
    return IntStream.range(2, result.length)
        .mapToDouble(axis -> stencil.along(axis - 2).get(index[axis]).divisor())
        .reduce(1, (a, b) -> a * b);
  }

  private static Plain along(Plain x, int axis, int length, List<Term> terms) {
    int[] dims = Dims.with(x.dims(), axis, length);
    int inner = Dims.size(Arrays.copyOfRange(dims, axis + 1, dims.length));
    double[] sums = new double[Dims.size(dims)];
    for (int outer = 0; outer < sums.length / length / inner; outer++) {
      for (Term term : terms) {
        for (int i = 0; i < inner; i++) {
          sums[(outer * length + term.to) * inner + i] +=
              term.weight * x.at((outer * x.dim(axis) + term.from) * inner + i);
        }
      }
    }
    return Plain.of(FLOAT64, dims, i -> sums[i]);
  }
}
