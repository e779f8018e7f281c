package org.isotensor.internal.host.attention;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.reduction.Reduction;
import org.isotensor.internal.parallel.Workers;
import org.jspecify.annotations.Nullable;

/**
 * The gradients of attention. Each block's weights are computed anew, and not from the logarithms
 * of their sums, which lose them where a whole row has a large mask.
 *
 * @param ofMask holds zeros, and repeats along the axes along which the mask was broadcast
 */
public record Backward(
    Scoring scoring,
    HeadElements upstream,
    HeadElements ofQueries,
    HeadElements ofKeys,
    HeadElements ofValues,
    @Nullable HeadElements ofMask) {

  public void run(Workers workers) {
    if (ofMask == null) {
      workers.forEach(
          scoring.groups(),
          Elements.grain(scoring.cost(scoring.rowsPerGroup())),
          (start, end) -> {
            for (int group = (int) start; group < end; group++) {
              differentiate(group);
            }
          });
      return;
    }
    // Groups that add to the same part of the mask's gradient take turns, in a fixed order.
    Map<Integer, List<Integer>> byPart = new LinkedHashMap<>();
    for (int group = 0; group < scoring.groups(); group++) {
      int part = scoring.rowsOf(ofMask, group).origin();
      byPart.computeIfAbsent(part, unused -> new ArrayList<>()).add(group);
    }
    List<List<Integer>> queues = List.copyOf(byPart.values());
    workers.forEach(
        queues.size(), 1, (start, end) -> queues.get((int) start).forEach(this::differentiate));
  }

  private void differentiate(int group) {
    int rows = scoring.rowsPerGroup();
    int length = scoring.keys().length();
    try (Loan loan = new Loan(scoring.dtype())) {
      Group whole =
          new Group(
              group,
              scoring.rowsOf(scoring.keys(), group).read(0, scoring.keysFor(rows), loan),
              scoring.rowsOf(scoring.values(), group).read(0, scoring.keysFor(rows), loan),
              Block.zeros(length, scoring.keys().size(), loan),
              Block.zeros(length, scoring.values().size(), loan));
      for (int top = 0, height; top < rows; top += height) {
        height = Math.min(scoring.blockHeight(), rows - top);
        addBlock(whole, top, height);
      }
      scoring.rowsOf(ofKeys, group).write(0, whole.ofKeys);
      scoring.rowsOf(ofValues, group).write(0, whole.ofValues);
    }
  }

  /** One key head, with the sums of its gradients so far. */
  private record Group(int index, Block keys, Block values, Block ofKeys, Block ofValues) {}

  private void addBlock(Group group, int top, int height) {
    try (Loan loan = new Loan(scoring.dtype())) {
      Block queries = scoring.scaledQueries(group.index, top, height, loan);
      Weights weights = new Weights(scoring.scores(group.index, top, queries, group.keys, loan));
      Block powers = weights.powers();
      int seen = powers.width();
      Block ofSums = scoring.rowsOf(upstream, group.index).read(top, height, loan);
      weights.normalize(ofSums);
      group.ofValues.add(WeightedSums.of(powers.transposed(), ofSums, loan));

      Block ofScores = ofSums.times(group.values.rows(0, seen).transposed(), loan);
      passThroughSoftmax(weights, ofScores);
      group.ofKeys.add(WeightedSums.of(ofScores.transposed(), queries, loan));
      Block ofScaled = WeightedSums.of(ofScores, group.keys.rows(0, seen), loan);
      ofScaled.loops().scale(ofScaled.array(), 0, ofScaled.size(), scoring.scale());
      scoring.rowsOf(ofQueries, group.index).write(top, ofScaled);
      if (ofMask != null) {
        addTo(scoring.rowsOf(ofMask, group.index), top, ofScores);
      }
    }
  }

  /** Turns the gradient of the powers into that of the scores. */
  private static void passThroughSoftmax(Weights weights, Block gradient) {
    Block powers = weights.powers();
    Loops loops = gradient.loops();
    int width = gradient.width();
    loops.multiply(powers.array(), gradient.array(), gradient.size());
    double[] totals = gradient.reduceRows(Reduction.SUM);
    boolean isSpoiled = !Arrays.stream(totals).allMatch(Double::isFinite);
    if (isSpoiled) {
      clearHidden(powers, gradient);
      totals = gradient.reduceRows(Reduction.SUM);
    }
    for (int i = 0; i < totals.length; i++) {
      double mean = Double.isFinite(totals[i]) ? totals[i] / weights.divisor(i) : Double.NaN;
      loops.addMultiple(powers.array(), -mean, gradient.array(), i * width, (i + 1) * width);
    }
    if (isSpoiled) {
      clearHidden(powers, gradient);
    }
  }

  private static void clearHidden(Block powers, Block gradient) {
    Loops loops = gradient.loops();
    for (int i = 0; i < gradient.size(); i++) {
      if (loops.get(powers.array(), i) == 0) {
        loops.fill(gradient.array(), i, i + 1, 0);
      }
    }
  }

  private static void addTo(Rows ofMask, int top, Block ofScores) {
    // A mask that is the same for all keys shifts a whole row of scores, which changes nothing.
    if (ofMask.columnStride() == 0) {
      return;
    }
    int width = ofScores.width();
    for (int i = 0; i < ofScores.height(); i++) {
      try (Loan loan = new Loan(ofScores.dtype())) {
        Block sum = Block.blank(1, width, loan);
        ofMask.elements().read(ofMask.start(top + i), sum.array(), 0, width);
        sum.add(ofScores.rows(i, 1).copy(loan));
        ofMask.elements().write(ofMask.start(top + i), sum.array(), 0, width);
      }
    }
  }
}
