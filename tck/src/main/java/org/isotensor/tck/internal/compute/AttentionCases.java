package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.tck.internal.compute.AttentionOps.CAUSAL;
import static org.isotensor.tck.internal.compute.AttentionOps.PLAIN;
import static org.isotensor.tck.internal.compute.AttentionOps.attention;
import static org.isotensor.tck.internal.compute.AttentionOps.gradient;
import static org.isotensor.tck.internal.compute.AttentionOps.ofViews;
import static org.isotensor.tck.internal.compute.AttentionOps.rope;
import static org.isotensor.tck.internal.compute.AttentionOps.ropeBy;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.AttentionOptions;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Estimate;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Section 17: attention and rotary positions. */
final class AttentionCases {
  private static final Op ATTENTION = attention(PLAIN);
  private static final ViewOf ALL = ViewOf.ALL;
  private static final ViewOf BY_HEAD = ALL.transpose(0, 2, 1, 3);

  private AttentionCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("17.1", "shapes of attention", FLOATS, AttentionCases::shapes),
        Family.large("17.2", "accuracy of attention", FLOATS, AttentionCases::accuracy),
        Family.of("17.3", "causal attention", FLOATS, AttentionCases::causal),
        Family.of("17.3", "masks", FLOATS, AttentionCases::masks).needs(BOOL),
        Family.large("17.4", "hidden keys and NaN", FLOATS, AttentionCases::hidden).needs(BOOL),
        Family.large("17.5", "gradients", FLOATS, AttentionCases::gradients).needs(BOOL),
        Family.large("17.6", "attention of views", FLOATS, AttentionCases::views),
        Family.of("17.7", "rope", FLOATS, AttentionCases::rotations));
  }

  /** Returns calls where these operations are smooth, for the rules about derivatives. */
  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of(
        Family.large(rule, "attention", dtypes, AttentionCases::smoothAttention).needs(BOOL),
        Family.large(rule, "rope", dtypes, AttentionCases::smoothRope));
  }

  private static void smoothAttention(Cases c) {
    c.add(ATTENTION, c.values(3, 2), c.values(4, 2), c.values(4, 3));
    c.add(attention(CAUSAL), c.values(4, 3, 2), c.values(2, 3, 2), c.values(2, 3, 2));
    Dense q = c.values(2, 2, 3, 2);
    Dense k = c.values(2, 1, 3, 2);
    Dense v = c.values(2, 1, 3, 2);
    c.add(attention(PLAIN.withCausal(-1).withScale(0.3)), q, k, v, c.values(2, 3, 3));
    c.add(ATTENTION, q, k, v, c.values(2, 1, 1, 3));
    c.add(ATTENTION, q, k, v, c.values(3, 1));
    c.add(ATTENTION, q, k, v, Dense.ofBooleans(Dims.of(3, 3), i -> i > 2 && i != 7));
  }

  private static void smoothRope(Cases c) {
    c.add(rope(100, 3, false), c.values(2, 3, 4));
    c.add(ofViews(rope(100, 0, true), BY_HEAD), c.values(1, 3, 2, 4));
  }

  private static void shapes(Cases c) {
    c.add(ATTENTION, c.values(2, 6, 3, 4), c.values(2, 2, 5, 4), c.values(2, 2, 5, 4));
    c.add(ATTENTION, c.values(4, 1, 3), c.values(2, 5, 3), c.values(2, 5, 3));
    c.add(ATTENTION, c.values(3, 4), c.values(5, 4), c.values(5, 2));
    for (int[] batch : c.shapes(0, c.maxRank() - 3)) {
      Dense keys = c.values(Dims.splice(batch, batch.length, 0, 1, 3, 2));
      c.add(ATTENTION, c.values(Dims.splice(batch, batch.length, 0, 2, 2, 2)), keys, keys);
    }
    Dense v = c.vector(1, 10, 3, 30).reshape(2, 2);
    Dense means = c.vector(2, 20).reshape(1, 2);
    c.gives(near(means), ATTENTION, c.filled(0, 1, 3), c.values(2, 3), v);
    c.gives(near(means), ATTENTION, c.values(1, 0), c.values(2, 0), v);
    c.gives(c.filled(0, 2, 3), ATTENTION, c.values(2, 4), c.values(0, 4), c.values(0, 3));
    c.add(ATTENTION, c.values(2, 0, 4), c.values(2, 3, 4), c.values(2, 3, 4));
    c.add(ATTENTION, c.values(0, 2, 4), c.values(0, 3, 4), c.values(0, 3, 4));
    c.add(ATTENTION, c.values(2, 4), c.values(3, 4), c.values(3, 0));
    c.refused(ATTENTION, c.values(4), c.values(4), c.values(4));
    c.refused(ATTENTION, c.values(2, 4), c.values(3, 5), c.values(3, 4));
    c.refused(ATTENTION, c.values(2, 4), c.values(3, 4), c.values(2, 4));
    c.refused(ATTENTION, c.values(1, 2, 4), c.values(3, 4), c.values(3, 4));
    c.refused(ATTENTION, c.values(3, 2, 4), c.values(2, 3, 4), c.values(2, 3, 4));
    c.refused(ATTENTION, c.values(2, 2, 4), c.values(0, 3, 4), c.values(0, 3, 4));
    c.refused(ATTENTION, c.values(2, 2, 4), c.values(2, 3, 4), c.values(1, 3, 4));
    c.refused(ATTENTION, c.values(2, 1, 2, 4), c.values(1, 1, 3, 4), c.values(1, 1, 3, 4));
  }

  private static void accuracy(Cases c) {
    // Exponentials overflow unless the largest score is taken off first.
    for (double scale : new double[] {20, -1.5, 0, 1e-3}) {
      c.add(attention(PLAIN.withScale(scale)), c.values(9, 4), c.values(21, 4), c.values(21, 4));
    }
    // The largest score comes late, after a kernel's first blocks of keys.
    Dense rising = Dense.ofReals(c.dtype(), Dims.of(1100, 2), i -> i / 200.0);
    c.add(ATTENTION, c.values(3, 2), rising, c.values(1100, 2));
  }

  private static void causal(Cases c) {
    for (long offset : new long[] {0, 2, 1, -1, -3, 4, Long.MAX_VALUE, Long.MIN_VALUE}) {
      Op op = attention(PLAIN.withCausal(offset));
      c.add(op, c.values(4, 3, 2), c.values(2, 5, 2), c.values(2, 5, 2));
      c.add(op, c.values(4, 1, 2), c.values(2, 5, 2), c.values(2, 5, 2));
    }
    c.add(attention(CAUSAL), c.values(5, 3), c.values(2, 3), c.values(2, 3));
    Dense v = c.vector(2, 4, 9).reshape(3, 1);
    c.gives(near(c.vector(2, 3, 5).reshape(3, 1)), attention(CAUSAL), c.filled(0, 3, 1), v, v);
  }

  private static void masks(Cases c) {
    Dense q = c.values(2, 4, 3, 2);
    Dense k = c.values(2, 2, 5, 2);
    Dense v = c.values(2, 2, 5, 2);
    for (int[] dims : new int[][] {{2, 4, 3, 5}, {2, 1, 1, 5}, {4, 3, 5}, {5}, {3, 1}, {}}) {
      c.add(ATTENTION, q, k, v, c.mask(dims));
      c.add(attention(CAUSAL), q, k, v, c.sprinkled(c.values(dims), 4, -INF));
    }
    c.add(attention(PLAIN.withCausal(3)), c.values(2, 4, 1, 2), k, v, c.values(4, 1, 5));
    if (c.maxRank() > 4) {
      Dense keys = c.values(2, 3, 1, 4, 2);
      c.add(ATTENTION, c.values(2, 3, 2, 2, 2), keys, keys, c.mask(2, 1, 1, 2, 4));
      c.add(ATTENTION, c.values(2, 3, 2, 2, 2), keys, keys, c.values(3, 1, 1, 4));
    }
    Dense column = c.vector(2, 4, 90).reshape(3, 1);
    Dense three = c.vector(3).reshape(1, 1);
    c.gives(near(three), ATTENTION, c.filled(0, 1, 1), column, column, c.vector(5, 5, -1e9));
    c.refused(ATTENTION, q, k, v, c.mask(5, 3));
    c.refused(ATTENTION, q, k, v, c.values(2, 3, 5));
    c.refused(ATTENTION, c.values(3, 2), c.values(5, 2), c.values(5, 2), c.mask(1, 3, 5));
  }

  private static void hidden(Cases c) {
    Dense q = c.values(2, 19, 4);
    Dense k = c.values(1, 19, 4);
    Dense v = c.values(1, 19, 4);
    Dense many = c.values(531, 2);
    Dense allButOne = Dense.ofBooleans(Dims.of(19, 19), i -> i % 19 != 7 && i / 19 != 3);
    Dense added = Dense.ofReals(c.dtype(), allButOne.dims(), i -> Math.log(allButOne.real(i)));
    c.add(ATTENTION, q, k, v, allButOne);
    c.add(ATTENTION, q, k, v, added);
    c.add(ATTENTION, c.values(2, 2), many, many, Dense.ofBooleans(Dims.of(531), i -> i > 520));
    for (double special : new double[] {NAN, INF, -INF}) {
      Dense badKey = k.with(7 * 4, special);
      Dense badValue = v.with(7 * 4 + 1, special);
      for (Dense[] kv : new Dense[][] {{badKey, v}, {k, badValue}}) {
        c.add(ATTENTION, q, kv[0], kv[1]);
        c.add(attention(CAUSAL), q, kv[0], kv[1]);
        c.add(ATTENTION, q, kv[0], kv[1], allButOne);
        c.add(ATTENTION, q, kv[0], kv[1], added);
        c.add(ATTENTION, c.values(2, 1, 4), kv[0], kv[1]);
      }
      // A kernel may find the largest score in whole vectors, in their remainder, or block by
      // block.
      for (int key : new int[] {0, 511, 520, 530}) {
        c.add(ATTENTION, c.values(1, 2), many.with(2 * key, special), many);
      }
      c.add(ATTENTION, q.with(5, special).with(3 * 4, special), k, v, allButOne);
      c.add(attention(CAUSAL), q, k, v, added.with(5, special).with(18 * 19, special));
    }
  }

  private static void gradients(Cases c) {
    Dense q = c.values(4, 37, 3);
    Dense k = c.values(2, 41, 3);
    Dense v = c.values(2, 41, 3);
    Dense g = c.values(4, 37, 3);
    Dense mask = Dense.ofBooleans(Dims.of(37, 41), i -> i % 41 != 7 && i / 41 != 3);
    for (int operand = 0; operand < 3; operand++) {
      for (AttentionOptions options : List.of(CAUSAL, PLAIN.withCausal(2).withScale(-2))) {
        c.add(gradient(options, operand), q, k, v, g);
      }
      c.add(gradient(PLAIN, operand), q, k, v, mask, g);
      c.add(gradient(PLAIN, operand), q, k.with(7 * 3, NAN), v.with(7 * 3, INF), mask, g);
      c.add(gradient(CAUSAL, operand), q.with(9 * 3, NAN), k, v, g.with(5 * 3, INF));
    }
    Dense few = c.values(2, 3, 2);
    Gradients.addAll(c, ATTENTION, few, few, few, c.vector(1, -INF, 0));
    // A large mask on all keys leaves equal weights, though it swallows the logarithm of their sum.
    Dense zeros = c.filled(0, 4, 1);
    c.gives(
        near(c.filled(2, 4, 1)),
        gradient(PLAIN, 2),
        c.filled(0, 1, 1),
        zeros,
        zeros,
        c.filled(-Math.min(1e30, Rounding.largest(c.dtype())), 4),
        c.filled(8, 1, 1));
  }

  private static void views(Cases c) {
    Dense fused = c.values(2, 5, 8, 4);
    ViewOf[] split = {headsOf(0, 4), headsOf(4, 6), headsOf(6, 8), BY_HEAD};
    ViewOf cache = ALL.slice(2, 0, 5, 1);
    ViewOf[] cached = {BY_HEAD, cache, cache, ALL.broadcastTo(2, 4, 1, 4)};
    ViewOf[] odd = {ALL.slice(3, 0, 8, 2), ALL.swapped(), ALL.broadcastTo(2, 2, 5, 4), ALL};
    ViewOf[] shared = {
      ALL, ALL.broadcastTo(2, 2, 5, 4), ALL.broadcastTo(2, 2, 5, 4), ALL.swapped()
    };
    withGradients(c, CAUSAL, split, fused, fused, fused, c.values(2, 5, 4, 4));
    withGradients(
        c,
        PLAIN,
        cached,
        c.values(2, 1, 4, 4),
        c.values(2, 2, 9, 4),
        c.values(2, 2, 9, 4),
        c.values());
    withGradients(
        c,
        PLAIN,
        odd,
        c.values(2, 2, 3, 8),
        c.values(2, 2, 4, 5),
        c.values(4),
        c.values(2, 2, 3, 4));
    withGradients(
        c,
        PLAIN,
        shared,
        c.values(2, 2, 3, 4),
        c.values(2, 5, 4),
        c.values(5, 4),
        c.values(2, 2, 4, 3));
    c.add(
        ofViews(ATTENTION, ALL, ALL, ALL, ALL.withoutFirst(0).swapped()),
        c.values(3, 2),
        c.values(5, 2),
        c.values(5, 2),
        c.values(6, 3));
  }

  private static ViewOf headsOf(int first, int end) {
    return ALL.slice(2, first, end, 1).transpose(0, 2, 1, 3);
  }

  private static void withGradients(Cases c, AttentionOptions options, ViewOf[] views, Dense... x) {
    c.add(ofViews(attention(options), views), x[0], x[1], x[2]);
    for (int operand = 0; operand < 3; operand++) {
      c.add(ofViews(gradient(options, operand), views), x);
    }
  }

  private static void rotations(Cases c) {
    for (boolean interleaved : new boolean[] {false, true}) {
      c.add(rope(1e4, 0, interleaved), c.values(2, 3, 5, 6));
      c.add(rope(5e5, 1L << 31, interleaved), c.values(3, 16));
      c.add(rope(1e4, -2, interleaved), c.sprinkled(c.values(2, 4, 4), 7, NAN, INF));
      c.add(ofViews(rope(1e4, 7, interleaved), BY_HEAD), c.values(2, 5, 3, 4));
    }
    c.add(rope(1e4, 1, false), c.values(2, 3, 47, 64));
    c.add(rope(1e4, 0, false), c.values(0, 4));
    Dense rows = c.vector(1, 2, 3, 4, 1, 2, 3, 4).reshape(2, 4);
    c.gives(
        near(c.vector(1, 2, 3, 4, -3, -2, 1, -4).reshape(2, 4)),
        ropeBy(Math.PI / 2, Math.PI),
        rows);
    c.refused(ropeBy(1), rows);
    c.refused(rope(1e4, 0, false), c.values(2, 3));
    c.refused(rope(1e4, 0, false), c.values(4));
  }

  /** A stated answer, for a call that rounds a few times. */
  private static Expected near(Dense answer) {
    return Expected.within(answer.dtype(), answer.dims(), i -> new Estimate(answer.real(i), 1e-5));
  }
}
