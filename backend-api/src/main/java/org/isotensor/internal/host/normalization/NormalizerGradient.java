package org.isotensor.internal.host.normalization;

import java.util.List;
import java.util.function.Consumer;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/**
 * The gradients of a {@link Normalizer}.
 *
 * @param results take the gradient for x, and then those for the scale and the bias, if there are
 *     any
 */
public record NormalizerGradient(Normalizer forward, Elements upstream, List<Elements> results) {
  /**
   * Each share of the blocks has totals of its own for all channels, so there are few. The number
   * is part of the arithmetic.
   */
  private static final int MOST_SHARES = 64;

  /** Takes the statistics that {@link Normalizer#apply} found. */
  public void apply(Elements means, Elements inverseDeviations) {
    run(moments -> moments.recall(means, inverseDeviations), /* areConstant= */ false);
  }

  /** Takes the statistics that {@link Normalizer#applyWith} was given. */
  public void applyWith(Elements means, Elements variances) {
    run(moments -> moments.adopt(means, variances), /* areConstant= */ true);
  }

  private void run(Consumer<Moments> findStatistics, boolean areConstant) {
    Sets sets = forward.sets();
    Workers workers = forward.workers();
    int perShare = Elements.ceilDiv(sets.blocks(), MOST_SHARES);
    boolean sharesChannels = !sets.areChannels() && results.size() > 1;
    Sums[] shares = new Sums[Elements.ceilDiv(sets.blocks(), perShare)];
    workers.forEach(
        sets.blocks(),
        perShare,
        (first, end) -> {
          try (Tiles tiles = new Tiles(sets, upstream.dtype())) {
            Sums channels = sharesChannels ? Sums.ofChannels(sets, tiles) : null;
            for (int index = (int) first; index < end; index++) {
              try (BlockGradient block = new BlockGradient(forward, index, upstream, results)) {
                findStatistics.accept(block.moments);
                block.run(channels, areConstant);
              }
            }
            if (channels != null) {
              channels.finish();
              shares[(int) first / perShare] = channels;
            }
          }
        });
    if (sharesChannels) {
      store(shares);
    }
  }

  private void store(Sums[] shares) {
    double[] ofScale = shares[0].products;
    double[] ofBias = shares[0].terms;
    for (int share = 1; share < shares.length; share++) {
      add(shares[share].products, ofScale);
      add(shares[share].terms, ofBias);
    }
    List<double[]> totals = List.of(ofScale, ofBias);
    for (int i = 1; i < results.size(); i++) {
      results.get(i).widened().write(0, totals.get(i - 1), 0, ofScale.length);
    }
  }

  private static void add(double[] terms, double[] totals) {
    for (int i = 0; i < totals.length; i++) {
      totals[i] += terms[i];
    }
  }
}
