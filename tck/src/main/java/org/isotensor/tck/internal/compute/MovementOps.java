package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Indexing;
import org.isotensor.tck.internal.compute.reference.Movement;

/** The methods of {@link Tensor} that move and index elements, each paired with its reference. */
public final class MovementOps {
  public static final Op TRANSPOSE =
      Op.copying("transpose", Tensor::transpose, Movement::transpose).settled();
  public static final Op FLIP =
      Op.copying("flip", Tensor::flip, x -> Movement.flip(x, Dims.allAxes(x.rank())));
  public static final Op SQUEEZE =
      Op.copying(
          "squeeze",
          Tensor::squeeze,
          x -> x.reshape(Arrays.stream(x.dims()).filter(dim -> dim != 1).toArray()));
  public static final Op DIAG = Op.copying("diag", Tensor::diag, Movement::diag).settled();
  public static final Op STOP_GRADIENT = Op.copying("stopGradient", Tensor::stopGradient, x -> x);

  private MovementOps() {}

  /** Returns a constant with the backend and the dtype of its only operand. */
  public static Op constant(double value, int... dims) {
    return Op.of(
            "constant",
            x -> x.backend().constant(value, Dims.shape(dims), x.dtype()),
            x -> Expected.exact(Dense.filled(x.dtype(), value, dims)))
        .given(value, dims);
  }

  public static Op reshape(int... dims) {
    int stated = Math.abs(Dims.size(dims));
    return Op.copying(
            "reshape",
            x -> x.reshape(Dims.longs(dims)),
            x -> x.reshape(Arrays.stream(dims).map(d -> d < 0 ? x.size() / stated : d).toArray()))
        .given((Object) dims);
  }

  public static Op transpose(int... permutation) {
    return Op.copying(
            "transpose", x -> x.transpose(permutation), x -> Movement.transpose(x, permutation))
        .given((Object) permutation)
        .settled();
  }

  public static Op broadcastTo(int... dims) {
    return Op.copying(
            "broadcastTo", x -> x.broadcastTo(Dims.shape(dims)), x -> Movement.broadcastTo(x, dims))
        .given((Object) dims)
        .settled();
  }

  public static Op slice(int axis, long start, long stop) {
    return Op.copying(
            "slice", x -> x.slice(axis, start, stop), x -> Movement.slice(x, axis, start, stop, 1))
        .given(axis, start, stop)
        .settled();
  }

  public static Op slice(int axis, long start, long stop, long step) {
    return Op.copying(
            "slice",
            x -> x.slice(axis, start, stop, step),
            x -> Movement.slice(x, axis, start, stop, step))
        .given(axis, start, stop, step)
        .settled();
  }

  public static Op flip(int... axes) {
    return Op.copying("flip", x -> x.flip(axes), x -> Movement.flip(x, axes)).given((Object) axes);
  }

  public static Op tile(int... repeats) {
    return Op.copying("tile", x -> x.tile(repeats), x -> Movement.tile(x, repeats))
        .given((Object) repeats);
  }

  public static Op squeeze(int... axes) {
    return Op.copying(
            "squeeze",
            x -> x.squeeze(axes),
            x ->
                x.reshape(
                    IntStream.range(0, x.rank())
                        .filter(
                            a -> Arrays.stream(axes).noneMatch(b -> b == a || b == a - x.rank()))
                        .map(x::dim)
                        .toArray()))
        .given((Object) axes);
  }

  public static Op expandDims(int axis) {
    return Op.copying("expandDims", x -> x.expandDims(axis), x -> Movement.expandDims(x, axis))
        .given(axis);
  }

  public static Op concat(int axis) {
    return new Op(
            "concat",
            "",
            t -> t.get(0).concat(axis, afterFirst(t)),
            x -> Expected.copy(Movement.concat(x, axis)))
        .given(axis);
  }

  public static Op stack(int axis) {
    return new Op(
            "stack",
            "",
            t -> t.get(0).stack(axis, afterFirst(t)),
            x -> Expected.copy(Movement.stack(x, axis)))
        .given(axis);
  }

  private static Tensor[] afterFirst(List<Tensor> tensors) {
    return tensors.stream().skip(1).toArray(Tensor[]::new);
  }

  /** Returns one of the equal parts of a split. */
  public static Op split(int axis, int parts, int chosen) {
    return Op.copying(
            "split",
            x -> keepOnly(x.split(axis, parts), chosen),
            x -> {
              int length = x.dim(axis) / parts;
              return Movement.select(x, axis, length, i -> chosen * length + i);
            })
        .given(axis, parts, "part " + chosen);
  }

  public static Op split(int axis, int[] lengths, int chosen) {
    int start = Arrays.stream(lengths, 0, chosen).sum();
    return Op.copying(
            "split",
            x -> keepOnly(x.split(axis, Dims.longs(lengths)), chosen),
            x -> Movement.select(x, axis, lengths[chosen], i -> start + i))
        .given(axis, lengths, "part " + chosen);
  }

  static Tensor keepOnly(List<Tensor> parts, int chosen) {
    IntStream.range(0, parts.size()).filter(i -> i != chosen).forEach(i -> parts.get(i).close());
    return parts.get(chosen);
  }

  public static Op pad(int[] before, int[] after) {
    return Op.copying(
            "pad",
            x -> x.pad(Dims.longs(before), Dims.longs(after)),
            x -> Movement.pad(x, before, after, Dense.filled(x.dtype(), 0)))
        .given(before, after);
  }

  /** Pads with a {@code Double} or a {@code Long}. */
  public static Op pad(int[] before, int[] after, Number value) {
    return Op.copying(
            "pad",
            x ->
                value instanceof Long whole
                    ? x.pad(Dims.longs(before), Dims.longs(after), whole.longValue())
                    : x.pad(Dims.longs(before), Dims.longs(after), value.doubleValue()),
            x -> Movement.pad(x, before, after, ElementwiseOps.like(x, value)))
        .given(before, after, value);
  }

  public static Op gather(int axis) {
    return Op.ofTwo(
            "gather",
            (x, indices) -> x.gather(indices, axis),
            (x, indices) -> Expected.copy(Indexing.gather(x, indices, axis)))
        .given(axis);
  }

  public static Op takeAlongAxis(int axis) {
    return Op.ofTwo(
            "takeAlongAxis",
            (x, indices) -> x.takeAlongAxis(indices, axis),
            (x, indices) -> Expected.copy(Indexing.takeAlongAxis(x, indices, axis)))
        .given(axis);
  }

  public static Op scatterAdd(int axis) {
    return new Op(
            "scatterAdd",
            "",
            t -> t.get(0).scatterAdd(t.get(1), t.get(2), axis),
            x -> Indexing.scatterAdd(x.get(0), x.get(1), x.get(2), axis))
        .given(axis);
  }

  public static Op oneHot(int depth) {
    return Op.copying("oneHot", x -> x.oneHot(depth), x -> Indexing.oneHot(x, depth, FLOAT32))
        .given(depth);
  }

  public static Op oneHot(int depth, DType dtype) {
    return Op.copying("oneHot", x -> x.oneHot(depth, dtype), x -> Indexing.oneHot(x, depth, dtype))
        .given(depth, dtype);
  }
}
