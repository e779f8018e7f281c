package org.isotensor.internal.sampling;

import org.isotensor.internal.generator.Column;
import org.isotensor.internal.generator.Sites;
import org.isotensor.random.Family;
import org.jspecify.annotations.Nullable;

/** Counts whose law is too wide for a walk: geometric ones by a logarithm, others by rejection. */
final class WideCounts {
  private static final int FIRST_STREAM = 2;

  private final Workspace space;
  private final double[] counts;
  private final Column u;
  private final int[] words;
  private final double[] candidates;
  private final Column heights;
  private final int[] doubts;

  /** Each count goes to its position in {@code counts}. */
  WideCounts(Workspace space, double[] counts) {
    this.space = space;
    this.counts = counts;
    u = space.column();
    words = new int[space.capacity];
    candidates = new double[space.capacity];
    heights = space.column();
    doubts = new int[space.capacity];
  }

  /** Draws the elements at some ascending positions of a tile, whose list it uses up. */
  void draw(Sites tile, Laws laws, int[] pending, int count) {
    if (laws.family() == Family.GEOMETRIC) {
      space.streams.exponentials(FIRST_STREAM, tile.among(pending, count), u);
      countTrials(laws, pending, count);
      return;
    }
    Hat common = laws.common() instanceof CountLaw.Bell bell ? Hat.over(bell) : null;
    for (int stream = FIRST_STREAM, left = count; left > 0; stream += 2) {
      Sites sites = tile.among(pending, left);
      space.streams.openUniforms(stream, sites, u);
      space.streams.words(stream + 1, sites, words);
      int listed = propose(laws, common, pending, left);
      writeCandidates(laws, pending, left);
      takeHeights(laws, common, pending, listed);
      left = judge(laws, pending, listed);
    }
  }

  private void countTrials(Laws laws, int[] positions, int count) {
    double[] times = (double[]) u.array();
    Column p = laws.first();
    if (laws.common() != null) {
      countTrials(times, scaleOf(p.get(0)), counts, count);
      return;
    }
    for (int j = 0; j < count; j++) {
      counts[positions[j]] = trials(times[j], scaleOf(p.get(positions[j])));
    }
  }

  private static void countTrials(double[] times, double scale, double[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] = trials(times[i], scale);
    }
  }

  private static double trials(double time, double scale) {
    return Math.floor(time * scale) + 1;
  }

  private static double scaleOf(double p) {
    return -1 / Masses.logOfComplement(p);
  }

  /** Makes a candidate for each element, lists those above the floor, and returns their number. */
  private int propose(Laws laws, @Nullable Hat common, int[] pending, int count) {
    double[] us = (double[]) u.array();
    if (common != null) {
      common.candidates(us, candidates, count);
      return common.listAboveFloor(us, words, count, doubts);
    }
    int listed = 0;
    for (int j = 0; j < count; j++) {
      Hat hat = Hat.over(laws.bell(pending[j]));
      candidates[j] = hat.candidate(us[j]);
      doubts[listed] = j;
      listed += hat.oneIfAboveFloor(us[j], words[j]);
    }
    return listed;
  }

  /** A later attempt overwrites those that are rejected. */
  private void writeCandidates(Laws laws, int[] pending, int count) {
    for (int j = 0; j < count; j++) {
      counts[pending[j]] = laws.at(pending[j]).value(candidates[j]);
    }
  }

  /** Computes the negated logarithm of each doubt's random height under the hat. */
  private void takeHeights(Laws laws, @Nullable Hat common, int[] pending, int listed) {
    for (int n = 0; n < listed; n++) {
      int j = doubts[n];
      Hat hat = common != null ? common : Hat.over(laws.bell(pending[j]));
      heights.set(n, Walk.shareOf(words[j]) * hat.at(u.get(j)));
    }
    heights.resize(listed).minusLog();
  }

  /** Leaves the doubts that are rejected pending, and returns their number. */
  private int judge(Laws laws, int[] pending, int listed) {
    int left = 0;
    for (int n = 0; n < listed; n++) {
      int position = pending[doubts[n]];
      double count = candidates[doubts[n]];
      pending[left] = position;
      left +=
          count < 0 ? 1 : Hat.oneIfNegative(laws.bell(position).logMass(count) + heights.get(n));
    }
    return left;
  }
}
