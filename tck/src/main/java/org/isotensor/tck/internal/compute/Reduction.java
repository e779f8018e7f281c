package org.isotensor.tck.internal.compute;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Multiplying;
import org.isotensor.tck.internal.compute.reference.Reductions;
import org.isotensor.tck.internal.compute.reference.Statistics;

/**
 * A reduction of {@link Tensor} in its three forms, paired with its reference.
 *
 * @param options how a failure shows the arguments other than the axes
 */
public record Reduction(
    String name,
    List<String> options,
    UnaryOperator<Tensor> ofAll,
    BiFunction<Tensor, int[], Tensor> ofAxes,
    BiFunction<Tensor, int[], Tensor> keepingAxes,
    BiFunction<Dense, int[], Expected> reference) {
  public static final Reduction SUM =
      of("sum", Tensor::sum, Tensor::sum, Tensor::sumKeepDims, Reductions::sum);
  public static final Reduction MEAN =
      of("mean", Tensor::mean, Tensor::mean, Tensor::meanKeepDims, Reductions::mean);
  public static final Reduction MAX =
      of(
          "max",
          Tensor::max,
          Tensor::max,
          Tensor::maxKeepDims,
          (x, axes) -> Reductions.extreme(x, true, axes));
  public static final Reduction MIN =
      of(
          "min",
          Tensor::min,
          Tensor::min,
          Tensor::minKeepDims,
          (x, axes) -> Reductions.extreme(x, false, axes));
  static final Reduction PROD =
      of("prod", Tensor::prod, Tensor::prod, Tensor::prodKeepDims, Multiplying::prod);
  static final Reduction VARIANCE =
      of(
          "variance",
          Tensor::variance,
          Tensor::variance,
          Tensor::varianceKeepDims,
          (x, axes) -> Statistics.variance(x, 0, axes));
  static final Reduction STD =
      of(
          "std",
          Tensor::std,
          Tensor::std,
          Tensor::stdKeepDims,
          (x, axes) -> Statistics.std(x, 0, axes));
  static final Reduction LOG_SUM_EXP =
      of(
          "logSumExp",
          Tensor::logSumExp,
          Tensor::logSumExp,
          Tensor::logSumExpKeepDims,
          Statistics::logSumExp);
  static final Reduction ALL =
      of("all", Tensor::all, Tensor::all, Tensor::allKeepDims, Statistics::all);
  static final Reduction ANY =
      of("any", Tensor::any, Tensor::any, Tensor::anyKeepDims, Statistics::any);
  static final Reduction COUNT_NONZERO =
      of(
          "countNonzero",
          Tensor::countNonzero,
          Tensor::countNonzero,
          Tensor::countNonzeroKeepDims,
          Statistics::countNonzero);

  private static Reduction of(
      String name,
      UnaryOperator<Tensor> ofAll,
      BiFunction<Tensor, int[], Tensor> ofAxes,
      BiFunction<Tensor, int[], Tensor> keepingAxes,
      BiFunction<Dense, int[], Expected> reference) {
    return new Reduction(name, List.of(), ofAll, ofAxes, keepingAxes, reference);
  }

  static Reduction variance(double correction) {
    return new Reduction(
        "variance",
        List.of("correction " + correction),
        x -> x.variance(Dims.allAxes(x.shape().rank()), correction),
        (x, axes) -> x.variance(axes, correction),
        (x, axes) -> x.varianceKeepDims(axes, correction),
        (x, axes) -> Statistics.variance(x, correction, axes));
  }

  static Reduction std(double correction) {
    return new Reduction(
        "std",
        List.of("correction " + correction),
        x -> x.std(Dims.allAxes(x.shape().rank()), correction),
        (x, axes) -> x.std(axes, correction),
        (x, axes) -> x.stdKeepDims(axes, correction),
        (x, axes) -> Statistics.std(x, correction, axes));
  }

  static Reduction norm(double order) {
    return new Reduction(
        "norm",
        List.of("order " + order),
        x -> x.norm(order),
        (x, axes) -> x.norm(order, axes),
        (x, axes) -> x.normKeepDims(order, axes),
        (x, axes) -> Statistics.norm(x, order, axes));
  }

  public Op overAll() {
    Op op = Op.of(name, ofAll, x -> reference.apply(x, Dims.allAxes(x.rank())));
    return options.isEmpty() ? op : shown(op);
  }

  public Op over(int... axes) {
    return shown(
        Op.of(name, x -> ofAxes.apply(x, axes), x -> reference.apply(x, axes)), (Object) axes);
  }

  public Op keepingDims(int... axes) {
    Op op =
        Op.of(
            name,
            x -> keepingAxes.apply(x, axes),
            x -> {
              int[] dims = x.dims();
              Arrays.stream(axes).forEach(axis -> dims[Math.floorMod(axis, dims.length)] = 1);
              return reference.apply(x, axes).moved(y -> y.reshape(dims));
            });
    return shown(op, axes, "keeping dims");
  }

  private Op shown(Op op, Object... arguments) {
    return op.given(Stream.concat(Stream.of(arguments), options.stream()).toArray());
  }

  @Override
  public String toString() {
    return name;
  }
}
