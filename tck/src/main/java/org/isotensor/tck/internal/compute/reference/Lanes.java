package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.isotensor.DType;

/** An array cut into the vectors that an operation along some axes sees. */
final class Lanes {
  private final Dense x;
  private final int[] axes;
  private final int[] otherDims;
  private final List<Dense> lanes;

  Lanes(Dense x, int... axes) {
    this.x = x;
    int[] along = Arrays.stream(axes).map(x::axis).toArray();
    this.axes = along;
    int[] others =
        IntStream.range(0, x.rank())
            .filter(a -> Arrays.stream(along).noneMatch(b -> a == b))
            .toArray();
    otherDims = Arrays.stream(others).map(x::dim).toArray();
    Dense rows = Movement.transpose(x, Dims.splice(others, others.length, 0, along));
    int length = Dims.size(Arrays.stream(along).map(x::dim).toArray());
    lanes =
        IntStream.range(0, Dims.size(otherDims))
            .mapToObj(
                r -> Dense.ofCells(x.dtype(), Dims.of(length), i -> rows.cell(r * length + i)))
            .toList();
  }

  static double[] reals(Dense lane) {
    return IntStream.range(0, lane.size()).mapToDouble(lane::real).toArray();
  }

  /** Returns the shape that is left without the axes. */
  int[] reducedDims() {
    return otherDims.clone();
  }

  Dense lane(int index) {
    return lanes.get(index);
  }

  /** Replaces each float lane along the only axis. */
  Expected estimate(Function<double[], Estimate[]> function) {
    List<Estimate[]> results = lanes.stream().map(Lanes::reals).map(function).toList();
    int length = x.dim(axes[0]);
    return Expected.within(x.dtype(), rowDims(length), i -> results.get(i / length)[i % length])
        .moved(this::restoreAxis);
  }

  /** Replaces each lane along the only axis with {@code length} integers. */
  Dense integers(int length, Function<Dense, long[]> function) {
    List<long[]> results = lanes.stream().map(function).toList();
    return restoreAxis(
        Dense.ofCells(DType.INT64, rowDims(length), i -> results.get(i / length)[i % length]));
  }

  private int[] rowDims(int length) {
    return Dims.splice(otherDims, otherDims.length, 0, length);
  }

  private Dense restoreAxis(Dense rows) {
    return Movement.transpose(rows, Dims.splice(Dims.allAxes(otherDims.length), axes[0], 0, -1));
  }
}
