package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.arithmetic.Functions.round;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.isotensor.spi.Norm.Kind;
import org.isotensor.tck.internal.compute.reference.Dims;

/**
 * A normalization and its gradients, as docs/layers/normalization.md defines them. Its operands are
 * x, and then those that it has of a scale, a bias, a given mean and a given variance.
 */
final class PlainNorm {
  private static final int SCALE = 1;
  private static final int BIAS = 2;
  private static final int MEAN = 3;
  private static final int VARIANCE = 4;

  private final Kind kind;
  private final double epsilon;
  private final List<Plain> operands;
  private final Plain x;
  private final int channels;
  private final int plane;
  private final int entries;
  private final int length;
  private final int sets;

  /** Only group norm reads the groups. */
  PlainNorm(Kind kind, int groups, double epsilon, List<Plain> operands) {
    this.kind = kind;
    this.epsilon = epsilon;
    this.operands = operands;
    this.x = operands.get(0);
    boolean isOfRows = kind == Kind.LAYER || kind == Kind.RMS;
    this.channels = x.dim(isOfRows ? -1 : 1);
    this.plane = isOfRows ? 1 : x.size() / x.dim(0) / channels;
    this.entries = kind == Kind.BATCH ? x.dim(0) : 1;
    this.length = kind == Kind.BATCH ? plane : channels / groups * plane;
    this.sets = x.size() / entries / length;
  }

  Plain output() {
    Plain z = joined(statistics(/* isBackward= */ false).stream().map(NormalizedSet::z).toList());
    return operands.size() > BIAS ? z.fma(spread(SCALE), spread(BIAS)) : scaled(z);
  }

  /** Returns a vector with one of the statistics of each set. */
  Plain statistic(ToDoubleFunction<NormalizedSet> which) {
    List<NormalizedSet> all = statistics(/* isBackward= */ false);
    return vector(set -> which.applyAsDouble(all.get(set)));
  }

  /** Returns each operand's gradient, from that of the output. */
  List<Plain> gradients(Plain h) {
    List<NormalizedSet> all = statistics(/* isBackward= */ true);
    Plain g = kind == Kind.BATCH ? h : scaled(h);
    List<Plain> gradients = new ArrayList<>();
    gradients.add(joined(eachSet().mapToObj(s -> forSet(s, set(g, s), all.get(s))).toList()));
    Plain z = joined(all.stream().map(NormalizedSet::z).toList());
    if (operands.size() > SCALE) {
      gradients.add(channelTotals(h, z));
    }
    if (operands.size() > BIAS) {
      gradients.add(channelTotals(h, h.filled(1)));
    }
    if (areGiven()) {
      Plain e = operands.get(VARIANCE).add(epsilon);
      gradients.add(gradients.get(BIAS).mul(operands.get(SCALE)).div(e.sqrt()).neg());
      gradients.add(gradients.get(SCALE).mul(operands.get(SCALE)).div(e).mul(-0.5));
    }
    return gradients;
  }

  /** Returns the gradient for x of batch norm, from those of its mean and its variance. */
  Plain gradientOfStatistics(Plain u, Plain w) {
    int n = entries * length;
    Plain c = centre(centre(x.reshape(entries, sets, length)));
    Plain ofSquares = w.reshape(sets, 1).div(n).mul(c.add(c));
    return back(back(ofSquares)).add(u.reshape(sets, 1).div(n)).reshape(x.dims());
  }

  private Plain centre(Plain a) {
    return a.sub(Sums.sumKeepDims(a, 0, 2).div(entries * length));
  }

  private Plain back(Plain a) {
    return a.add(Sums.sumTo(a.neg(), 1, sets, 1).div(entries * length));
  }

  private List<NormalizedSet> statistics(boolean isBackward) {
    return eachSet().mapToObj(s -> statisticsOf(s, isBackward)).toList();
  }

  private NormalizedSet statisticsOf(int s, boolean isBackward) {
    Plain set = set(x, s);
    if (areGiven()) {
      return NormalizedSet.given(
          set, operands.get(MEAN).at(s), operands.get(VARIANCE).at(s), epsilon);
    }
    return isBackward
        ? NormalizedSet.recalled(set, kind != Kind.RMS, epsilon)
        : NormalizedSet.measured(set, kind != Kind.RMS, epsilon);
  }

  private Plain forSet(int s, Plain g, NormalizedSet statistics) {
    double scale = kind == Kind.BATCH ? operands.get(SCALE).at(s) : 1;
    double r = round(x.dtype(), scale * statistics.inverse());
    if (areGiven()) {
      return g.map(v -> v * r);
    }
    Plain slope = g.filled(new Totals(g, statistics.z()).ofSet() / g.size());
    Plain level = g.filled(kind == Kind.RMS ? 0 : Totals.of(g).ofSet() / g.size());
    return g.sub(statistics.z().fma(slope, level)).map(v -> v * r);
  }

  private Plain channelTotals(Plain a, Plain b) {
    if (kind == Kind.BATCH) {
      return vector(s -> new Totals(set(a, s), set(b, s)).ofSet());
    }
    int[] planes = {x.size() / channels / plane, channels, plane};
    double[] totals = new Totals(a.reshape(planes), b.reshape(planes)).ofChannels(length);
    return Plain.of(x.dtype(), Dims.of(channels), channel -> totals[channel]);
  }

  private boolean areGiven() {
    return operands.size() > MEAN;
  }

  private Plain scaled(Plain values) {
    return operands.size() > SCALE ? values.mul(spread(SCALE)) : values;
  }

  /** Gives each element its channel's value of an operand. */
  private Plain spread(int operand) {
    return Plain.of(x.dtype(), x.dims(), i -> operands.get(operand).at(i / plane % channels));
  }

  private IntStream eachSet() {
    return IntStream.range(0, sets);
  }

  private Plain vector(IntToDoubleFunction ofSet) {
    return Plain.of(x.dtype(), Dims.of(sets), ofSet);
  }

  private Plain set(Plain whole, int s) {
    return whole.reshape(entries, sets, length).slice(1, s, s + 1).reshape(entries, length);
  }

  private Plain joined(List<Plain> all) {
    return Plain.of(
        x.dtype(),
        x.dims(),
        i -> all.get(i / length % sets).at(i / length / sets * length + i % length));
  }
}
