package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT64;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Estimate;
import org.isotensor.tck.internal.compute.reference.Expected;

/**
 * Turns an operation into one that gives its gradient, with finite differences as the reference.
 */
final class Gradients {
  static final double STEP = 0x1p-17;
  private static final double FLOAT64_TOLERANCE = 1e-7;
  private static final double FLOAT32_TOLERANCE = 1e-4;

  /** A larger change of the slope within a step counts as a kink. */
  private static final double BEND = 1e-3;

  private Gradients() {}

  /** Turns a family of calls into the family of their gradients. */
  static Family of(Family calls) {
    return new Family(
        calls.rule(),
        calls.title(),
        calls.dtypes(),
        calls.alsoNeeds(),
        calls.isSmall(),
        c ->
            calls.forEach(
                c.dtype(),
                c.maxRank(),
                one -> addAll(c, one.op(), one.operands().toArray(Dense[]::new))));
  }

  /** Adds a case for each float operand. */
  static void addAll(Cases c, Op op, Dense... operands) {
    if (c.isNarrow() && !isSmoothAt(op, List.of(operands))) {
      return;
    }
    for (int i = 0; i < operands.length; i++) {
      if (operands[i].dtype().isFloat()) {
        c.add(of(op, i, Gradients::unevenWeight), operands);
      }
    }
  }

  /** Returns the gradient of the plain sum of the result, for answers that are stated. */
  static Op ofSum(Op op, int operand) {
    return of(op, operand, i -> 1);
  }

  /** Equal weights would hide a gradient that is sent to the wrong element. */
  static double unevenWeight(int i) {
    return (i * 37 % 101 - 45.5) / 32;
  }

  private static Op of(Op op, int operand, IntToDoubleFunction weight) {
    return new Op(
            "gradient",
            " for operand " + operand + " of " + op,
            tensors -> byTape(op, tensors, operand, weight),
            operands -> byDifferences(op, operands, operand, weight))
        .unwidened();
  }

  private static Tensor byTape(
      Op op, List<Tensor> operands, int operand, IntToDoubleFunction weight) {
    Backend k = operands.get(operand).backend();
    try (Scope scope = k.scope();
        Tape tape = k.tape()) {
      // Earlier operands stay constants, so rules run with all, some and one of their inputs
      // followed.
      operands.stream().skip(operand).filter(x -> x.dtype().isFloat()).forEach(tape::watch);
      Tensor y = op.call().apply(operands);
      Tensor weights = Dense.ofReals(y.dtype(), y.shape().toIntArray(), weight).upload(k);
      return scope.keep(tape.gradient(y.mul(weights).sum(), operands.get(operand)));
    }
  }

  private static Expected byDifferences(
      Op op, List<Dense> operands, int operand, IntToDoubleFunction weight) {
    List<Dense> wide =
        operands.stream().map(x -> x.dtype().isFloat() ? x.cast(FLOAT64) : x).toList();
    Dense x = operands.get(operand);
    double[] slopes = new double[x.size()];
    for (int i = 0; i < slopes.length; i++) {
      Dense above = nudged(op, wide, operand, i, STEP);
      Dense below = nudged(op, wide, operand, i, -STEP);
      for (int j = 0; j < above.size(); j++) {
        slopes[i] += weight.applyAsDouble(j) * (above.real(j) - below.real(j)) / (2 * STEP);
      }
    }
    double scale = 1 + Arrays.stream(slopes).map(Math::abs).max().orElse(0);
    double bound = scale * (x.dtype() == FLOAT64 ? FLOAT64_TOLERANCE : FLOAT32_TOLERANCE);
    // A masked entry has no effect at all.
    return Expected.within(
        x.dtype(), x.dims(), i -> new Estimate(slopes[i], Double.isFinite(x.real(i)) ? bound : 0));
  }

  /**
   * Random 16-bit operands often tie or are whole numbers, where differences give no derivative.
   */
  private static boolean isSmoothAt(Op op, List<Dense> operands) {
    Dense below = moved(op, operands, -STEP);
    Dense at = moved(op, operands, 0);
    Dense above = moved(op, operands, STEP);
    return IntStream.range(0, at.size())
        .filter(i -> Double.isFinite(at.real(i)))
        .allMatch(
            i ->
                Math.abs(above.real(i) - 2 * at.real(i) + below.real(i))
                    < BEND * (STEP + Math.abs(above.real(i) - below.real(i))));
  }

  /** Returns the result when every float has moved, each by its own multiple of a step. */
  private static Dense moved(Op op, List<Dense> operands, double step) {
    List<Dense> changed = new ArrayList<>();
    for (Dense x : operands) {
      int first = 29 * changed.size();
      changed.add(
          x.dtype().isFloat()
              ? Dense.ofReals(FLOAT64, x.dims(), i -> x.real(i) + step * unevenWeight(first + i))
              : x);
    }
    return op.reference().apply(changed).values();
  }

  private static Dense nudged(Op op, List<Dense> operands, int operand, int element, double step) {
    List<Dense> changed = new ArrayList<>(operands);
    Dense x = operands.get(operand);
    changed.set(operand, x.with(element, x.real(element) + step));
    return op.reference().apply(changed).values();
  }
}
