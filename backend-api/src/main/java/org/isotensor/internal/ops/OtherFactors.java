package org.isotensor.internal.ops;

import java.util.Arrays;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Value;

/**
 * For each update of a multiplying scatter, the product of the other updates of its element.
 * Dividing the whole product would fail at a zero, and after an overflow or underflow. So the
 * updates of an element are paired, then the pairs, and so on. That takes only gathers and
 * products, whose derivatives of every order are right at zeros too.
 */
final class OtherFactors {
  /** The entry of the factor 1, which is put before the others. */
  private static final int ONE = 0;

  /** For each factor, its partner's entry after {@link #ONE}. */
  private final int[] partners;

  /** For each factor, its pair's entry after {@link #ONE}, if the group has other pairs. */
  private final int[] pairs;

  /** For each such pair, its first factor. */
  private final int[] firsts;

  /** For each such pair, a new number for its group. */
  private final int[] groupsOfPairs;

  private final int groupsLeft;
  private final boolean hasPartners;

  /** Pairs each factor with the next of its group, of which there are {@code groupCount}. */
  private OtherFactors(int[] groups, int groupCount) {
    int[] sizes = new int[groupCount];
    for (int group : groups) {
      sizes[group]++;
    }
    int[] numbers = new int[groupCount];
    int left = 0;
    int pairCount = 0;
    for (int group = 0; group < groupCount; group++) {
      if (sizes[group] > 2) {
        numbers[group] = left++;
        pairCount += (sizes[group] + 1) / 2;
      }
    }
    groupsLeft = left;
    hasPartners = Arrays.stream(sizes).anyMatch(size -> size > 1);
    partners = new int[groups.length];
    pairs = new int[groups.length];
    firsts = new int[pairCount];
    groupsOfPairs = new int[pairCount];
    int[] waiting = new int[groupCount];
    for (int factor = 0, made = 0; factor < groups.length; factor++) {
      int group = groups[factor];
      int partner = waiting[group];
      waiting[group] = partner == ONE ? factor + 1 : ONE;
      if (partner != ONE) {
        partners[factor] = partner;
        partners[partner - 1] = factor + 1;
        pairs[factor] = pairs[partner - 1];
      } else if (sizes[group] > 2) {
        firsts[made] = factor;
        groupsOfPairs[made++] = numbers[group];
        pairs[factor] = made;
      }
    }
  }

  /** Multiplies each element of {@code scale} by the other updates of the same target. */
  static Tensor times(Tensor scale, Tensor updates, Targets targets) {
    OtherFactors pairing = of(targets.op(), updates, targets.entries(), targets.lanes().dim(1));
    return pairing.hasPartners
        ? scale.mul(
            pairing
                .products(targets.op(), updates.reshape(targets.gatheredLanes()))
                .reshape(scale.shape()))
        : scale;
  }

  private static OtherFactors of(String op, Tensor factors, int[] groups, long groupCount) {
    return Value.of(factors).core.allocating(op, () -> new OtherFactors(groups, (int) groupCount));
  }

  /** Takes the factors as entries of axis 1 of {@code [outer, n, inner]}. */
  private Tensor products(String op, Tensor factors) {
    Tensor beside = gather(op, afterOne(factors), partners);
    if (firsts.length == 0) {
      return beside;
    }
    Tensor ofPairs = gather(op, factors, firsts).mul(gather(op, beside, firsts));
    Tensor otherPairs = of(op, factors, groupsOfPairs, groupsLeft).products(op, ofPairs);
    return beside.mul(gather(op, afterOne(otherPairs), pairs));
  }

  private static Tensor afterOne(Tensor lanes) {
    return lanes.pad(new long[] {0, 1, 0}, new long[3], 1);
  }

  private static Tensor gather(String op, Tensor lanes, int[] entries) {
    Shape all = lanes.shape();
    Shape taken = Shape.of(all.dim(0), entries.length, all.dim(2));
    return IndexingOps.pick(op, Value.of(lanes), all, entries, taken);
  }
}
