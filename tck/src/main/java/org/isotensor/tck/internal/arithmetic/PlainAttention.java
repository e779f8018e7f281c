package org.isotensor.tck.internal.arithmetic;

import static java.lang.Double.NEGATIVE_INFINITY;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.AttentionOptions;
import org.isotensor.tck.internal.compute.reference.Dims;

/**
 * Attention and its gradients, by the steps of docs/layers/attention.md. The arrays here have a
 * matrix for each key head of each batch entry.
 */
final class PlainAttention {
  private static final int MASK = 3;

  private final List<Plain> operands;
  private final double scale;
  private final int length;
  private final int headsPerKeyHead;
  private final Plain keys;
  private final Plain values;
  private final Plain q;
  private final Plain e;
  private final Plain z;

  /** Takes the queries, the keys, the values and any mask, and options without that mask. */
  PlainAttention(List<Plain> operands, AttentionOptions options) {
    Plain queries = operands.get(0);
    this.operands = operands;
    this.scale = options.scale().orElse(1 / Math.sqrt(queries.dim(-1)));
    this.length = queries.dim(-2);
    this.keys = matrices(operands.get(1));
    this.values = matrices(operands.get(2));
    this.headsPerKeyHead = matrices(queries).dim(0) / keys.dim(0);
    this.q = toRows(queries).mul(scale);
    Plain s = causal(masked(Sums.matmul(q, keys.swapped())), options);
    Plain max = Sums.maxKeepDims(s, 2);
    Plain shift = max.map(m -> m == Double.POSITIVE_INFINITY ? Double.NaN : m);
    this.e = Functions.exp(s.sub(shift)).zip(s, (p, score) -> score == NEGATIVE_INFINITY ? 0 : p);
    this.z = Sums.foldLines(e, 2).zip(max, (sum, m) -> m == NEGATIVE_INFINITY ? 1 : sum);
  }

  Plain result() {
    return fromRows(weighted(e, values).div(z));
  }

  List<Plain> gradients(Plain upstream) {
    Plain g = toRows(upstream).div(z);
    Plain t = whereSeen(e.mul(Sums.matmul(g, values.swapped())));
    Plain m = Sums.foldLines(t, 2).map(sum -> Double.isFinite(sum) ? sum : Double.NaN).div(z);
    Plain d = whereSeen(m.neg().fma(e, t));
    List<Plain> gradients = new ArrayList<>();
    gradients.add(fromRows(weighted(d, keys).mul(scale)));
    gradients.add(blockByBlock(d, q).reshape(operands.get(1).dims()));
    gradients.add(blockByBlock(e, g).reshape(operands.get(2).dims()));
    if (operands.size() > MASK && operands.get(MASK).dtype().isFloat()) {
      Plain zeros = operands.get(MASK).filled(0);
      gradients.add(zeros.dim(-1) == 1 ? zeros : Sums.addAt(zeros, asScores(zeros.positions()), d));
    }
    return gradients;
  }

  private Plain masked(Plain products) {
    if (operands.size() == MASK) {
      return products;
    }
    Plain mask = asScores(operands.get(MASK));
    return mask.dtype().isFloat()
        ? products.zip(mask, (s, m) -> m == NEGATIVE_INFINITY ? m : s + m)
        : products.zip(mask, (s, sees) -> sees == 0 ? NEGATIVE_INFINITY : s);
  }

  private Plain causal(Plain s, AttentionOptions options) {
    int keyLength = s.dim(2);
    long offset = options.causalOffset().orElse(keyLength);
    return Plain.of(
        s.dtype(),
        s.dims(),
        i -> {
          int position = i / keyLength / headsPerKeyHead % length;
          return i % keyLength > position + offset ? NEGATIVE_INFINITY : s.at(i);
        });
  }

  private Plain whereSeen(Plain ofScores) {
    return ofScores.zip(e, (value, power) -> power == 0 ? 0 : value);
  }

  /** Adds up {@code leftᵀ @ right} of each block of rows. */
  private Plain blockByBlock(Plain left, Plain right) {
    int height = Math.max(1, Math.min(64, (1 << 26) / keys.dim(1)));
    Plain sum = left.scalar(0);
    for (int top = 0; top < left.dim(1); top += height) {
      int end = top + height;
      sum = sum.add(weighted(left.slice(1, top, end).swapped(), right.slice(1, top, end)));
    }
    return sum;
  }

  /** The product in which a left factor of 0 makes its term 0. */
  private static Plain weighted(Plain left, Plain right) {
    int m = left.dim(1);
    int k = left.dim(2);
    int n = right.dim(2);
    return Plain.of(
        left.dtype(),
        Dims.of(left.dim(0), m, n),
        i -> {
          int row = i / n * k;
          int column = i / (m * n) * k * n + i % n;
          return Sums.dot(
              left.dtype(),
              k,
              term -> left.at(row + term),
              term -> left.at(row + term) == 0 ? 0 : right.at(column + term * n));
        });
  }

  private Plain asScores(Plain mask) {
    return toRows(mask.broadcastTo(withLastAxis(keys.dim(1))));
  }

  private Plain toRows(Plain byHead) {
    return byHead
        .reshape(keys.dim(0), headsPerKeyHead, length, byHead.dim(-1))
        .transpose(0, 2, 1, 3)
        .reshape(keys.dim(0), length * headsPerKeyHead, byHead.dim(-1));
  }

  private Plain fromRows(Plain rows) {
    return rows.reshape(keys.dim(0), length, headsPerKeyHead, rows.dim(2))
        .transpose(0, 2, 1, 3)
        .reshape(withLastAxis(rows.dim(2)));
  }

  private int[] withLastAxis(int size) {
    Plain queries = operands.get(0);
    return Dims.with(queries.dims(), queries.rank() - 1, size);
  }

  private static Plain matrices(Plain x) {
    return x.reshape(Dims.size(Sums.batchOf(x)), x.dim(-2), x.dim(-1));
  }
}
