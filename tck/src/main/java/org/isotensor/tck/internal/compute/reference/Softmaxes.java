package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.CrossEntropyOptions.Reduction;
import org.isotensor.DType;

/** What follows from the softmax of each line along an axis: its gradients, and cross-entropy. */
public final class Softmaxes {
  private final Dense x;
  private final DType dtype;
  private final int axis;
  private final int classes;
  private final int inner;
  private final int lines;
  private final Expected logarithms;
  private final double[] probabilities;

  public Softmaxes(Dense x, int axis) {
    this.x = x;
    this.dtype = x.dtype();
    this.axis = x.axis(axis);
    this.classes = x.dim(axis);
    this.inner = Dims.size(Dims.splice(x.dims(), 0, this.axis + 1));
    this.lines = x.size() / classes;
    this.logarithms = Normalization.logSoftmax(x, axis);
    this.probabilities = new double[x.size()];
    Arrays.setAll(probabilities, i -> StrictMath.exp(logarithms.values().real(i)));
  }

  /** Takes logits and targets, and an upstream gradient if there is one. */
  public static Softmaxes of(List<Dense> operands, CrossEntropyOptions options) {
    Dense logits = operands.get(0);
    return new Softmaxes(logits, options.classAxis().orElse(Math.min(1, logits.rank() - 1)));
  }

  /** Returns the gradient of softmax. */
  public Expected gradient(Dense upstream) {
    Total[] sums = sums(i -> upstream.real(i) * p(i));
    return gradient(
        i -> p(i) * (upstream.real(i) - sums[line(i)].value()),
        i -> p(i) * (Math.abs(upstream.real(i)) + sums[line(i)].magnitude()),
        magnitudesOfLines(upstream));
  }

  /** Returns the gradient of logSoftmax. */
  public Expected logGradient(Dense upstream) {
    Total[] sums = sums(upstream::real);
    return gradient(
        i -> upstream.real(i) - p(i) * sums[line(i)].value(),
        i -> Math.abs(upstream.real(i)) + p(i) * sums[line(i)].magnitude(),
        magnitudesOfLines(upstream));
  }

  /** Returns the losses, reduced as the options say. */
  public Expected crossEntropy(Dense given, CrossEntropyOptions options) {
    Targets targets = new Targets(given, options);
    Total[] sums = sums(i -> targets.counts(i) ? -targets.at(i) * logarithms.values().real(i) : 0);
    Total[] errors = sums(i -> targets.counts(i) ? targets.at(i) * logarithms.bound(i) : 0);
    double tolerance = Normalization.tolerance(dtype, classes);
    IntToDoubleFunction bound =
        line -> errors[line].magnitude() + tolerance * sums[line].magnitude();
    if (options.reduction() == Reduction.NONE) {
      return Expected.within(
          dtype,
          Dims.splice(x.dims(), axis, 1),
          line -> new Estimate(sums[line].value(), bound.applyAsDouble(line)));
    }
    Total total = new Total();
    Total bounds = new Total();
    for (int line = 0; line < lines; line++) {
      total.add(sums[line].value());
      bounds.add(bound.applyAsDouble(line));
    }
    double error = bounds.value() + 2 * Normalization.tolerance(dtype, lines) * total.magnitude();
    double divisor = targets.divisor();
    return Expected.within(
        dtype, Dims.of(), i -> new Estimate(total.value() / divisor, error / divisor));
  }

  /** Returns the gradient of {@link #crossEntropy} for the logits. */
  public Expected crossEntropyGradient(Dense given, CrossEntropyOptions options, Dense upstream) {
    Targets targets = new Targets(given, options);
    Total[] sums = sums(targets::at);
    double divisor = targets.divisor();
    IntToDoubleFunction g =
        i -> upstream.real(options.reduction() == Reduction.NONE ? line(i) : 0) / divisor;
    return gradient(
        i ->
            targets.isIgnored(line(i))
                ? 0
                : g.applyAsDouble(i) * (p(i) * sums[line(i)].value() - targets.at(i)),
        i ->
            targets.isIgnored(line(i))
                ? 0
                : Math.abs(g.applyAsDouble(i))
                    * (p(i) * sums[line(i)].magnitude() + Math.abs(targets.at(i))),
        i -> Math.abs(g.applyAsDouble(i)) * sums[line(i)].magnitude());
  }

  private IntToDoubleFunction magnitudesOfLines(Dense upstream) {
    Total[] sums = sums(upstream::real);
    return i -> sums[line(i)].magnitude();
  }

  /** A subnormal probability may be flushed, and {@code factor} bounds what multiplies it. */
  private Expected gradient(
      IntToDoubleFunction value, IntToDoubleFunction magnitude, IntToDoubleFunction factor) {
    double[] depths = new double[lines];
    for (int i = 0; i < x.size(); i++) {
      double logarithm = logarithms.values().real(i);
      depths[line(i)] = Math.max(depths[line(i)], p(i) > 0 ? -logarithm : 0);
    }
    double tolerance = Normalization.gradientTolerance(dtype, classes);
    double u = Rounding.unit(dtype);
    double smallest = Rounding.smallestNormal(dtype);
    return Expected.within(
            dtype,
            x.dims(),
            i -> {
              double size = magnitude.applyAsDouble(i);
              boolean mayFlush = size > 0 && depths[line(i)] > -Math.log(smallest);
              return new Estimate(
                  value.applyAsDouble(i),
                  (tolerance + 4 * u * depths[line(i)]) * size
                      + (mayFlush ? 2 * smallest * factor.applyAsDouble(i) : 0));
            })
        .orAnyNonFinite();
  }

  private Total[] sums(IntToDoubleFunction term) {
    Total[] sums = Norms.totals(lines);
    for (int i = 0; i < x.size(); i++) {
      sums[line(i)].add(term.applyAsDouble(i));
    }
    return sums;
  }

  private double p(int element) {
    return probabilities[element];
  }

  private int line(int element) {
    return element / inner / classes * inner + element % inner;
  }

  /** The weight that the logarithm of each probability has in its line's loss. */
  private final class Targets {
    private final Dense given;
    private final CrossEntropyOptions options;
    private final boolean areLabels;

    Targets(Dense given, CrossEntropyOptions options) {
      this.given = given;
      this.options = options;
      this.areLabels = given.dtype().isInteger();
    }

    double at(int element) {
      int own = element / inner % classes;
      double share = areLabels ? (given.cell(line(element)) == own ? 1 : 0) : given.real(element);
      return weight(own) * (share * (1 - options.smoothing()) + options.smoothing() / classes);
    }

    /** Says whether an element has a term in the loss, which may be 0 times infinity. */
    boolean counts(int element) {
      int line = line(element);
      return !isIgnored(line)
          && (!areLabels
              || options.smoothing() > 0
              || given.cell(line) == element / inner % classes);
    }

    boolean isIgnored(int line) {
      return areLabels && given.cell(line) == options.ignoredLabel();
    }

    double divisor() {
      Total total = new Total();
      for (int line = 0; line < lines; line++) {
        total.add(isIgnored(line) ? 0 : areLabels ? weight((int) given.cell(line)) : 1);
      }
      return options.reduction() == Reduction.MEAN ? total.value() : 1;
    }

    private double weight(int label) {
      return options.classWeights().isEmpty() ? 1 : options.classWeights().get(label);
    }
  }
}
