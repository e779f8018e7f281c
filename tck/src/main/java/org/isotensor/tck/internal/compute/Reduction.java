package org.isotensor.tck.internal.compute;

import java.util.Arrays;
import java.util.Locale;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Reductions;

/** The reductions of {@link Tensor} in their three forms, each paired with its reference. */
public enum Reduction {
  SUM,
  MEAN,
  MAX,
  MIN;

  public Op overAll() {
    return Op.of(toString(), this::callOverAll, x -> reference(x, Dims.allAxes(x.rank())));
  }

  public Op over(int... axes) {
    return Op.of(toString(), x -> call(x, axes), x -> reference(x, axes)).given((Object) axes);
  }

  public Op keepingDims(int... axes) {
    return Op.of(
            toString(),
            x -> callKeepingDims(x, axes),
            x -> {
              int[] dims = x.dims();
              Arrays.stream(axes).forEach(axis -> dims[Math.floorMod(axis, dims.length)] = 1);
              return reference(x, axes).moved(y -> y.reshape(dims));
            })
        .given(axes, "keeping dims");
  }

  private Expected reference(Dense x, int[] axes) {
    return switch (this) {
      case SUM -> Reductions.sum(x, axes);
      case MEAN -> Reductions.mean(x, axes);
      case MAX, MIN -> Reductions.extreme(x, this == MAX, axes);
    };
  }

  private Tensor callOverAll(Tensor x) {
    return switch (this) {
      case SUM -> x.sum();
      case MEAN -> x.mean();
      case MAX -> x.max();
      case MIN -> x.min();
    };
  }

  private Tensor call(Tensor x, int[] axes) {
    return switch (this) {
      case SUM -> x.sum(axes);
      case MEAN -> x.mean(axes);
      case MAX -> x.max(axes);
      case MIN -> x.min(axes);
    };
  }

  private Tensor callKeepingDims(Tensor x, int[] axes) {
    return switch (this) {
      case SUM -> x.sumKeepDims(axes);
      case MEAN -> x.meanKeepDims(axes);
      case MAX -> x.maxKeepDims(axes);
      case MIN -> x.minKeepDims(axes);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
