package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.INT64;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.isotensor.Backend;
import org.isotensor.GridIndexing;
import org.isotensor.PadMode;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Arrangement;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Movement;

/** The operations of section 25, each paired with its reference. */
final class ArrangementOps {
  static final Op TRIL =
      Op.copying("tril", Tensor::tril, x -> Arrangement.diagonals(x, offset -> offset <= 0));
  static final Op TRIU =
      Op.copying("triu", Tensor::triu, x -> Arrangement.diagonals(x, offset -> offset >= 0));
  static final Views BROADCAST_TOGETHER =
      new Views(
          "broadcastTogether",
          "",
          t -> t.get(0).backend().broadcastTogether(t),
          Arrangement::broadcastTogether);

  private ArrangementOps() {}

  /** An operation with several results, which are views. */
  record Views(
      String name,
      Object argument,
      UnaryOperator<List<Tensor>> call,
      Function<List<Dense>, List<Dense>> reference) {
    Op part(int chosen) {
      return new Op(
              name,
              "",
              t -> MovementOps.keepOnly(call.apply(t), chosen),
              x -> Expected.copy(reference.apply(x).get(chosen)))
          .given(argument, "part " + chosen)
          .settled();
    }

    /** Returns all results, along a new first axis. */
    Op stacked() {
      return new Op(
              name,
              "",
              t -> {
                Backend k = t.get(0).backend();
                try (Scope scope = k.scope()) {
                  return scope.keep(k.stack(call.apply(t), 0));
                }
              },
              x -> Expected.copy(Movement.stack(reference.apply(x), 0)))
          .given(argument, "stacked");
    }
  }

  /** This and the next two take the backend and the dtype of their only operand. */
  static Op eye(int n) {
    return Op.copying(
            "eye", x -> x.backend().eye(n, x.dtype()), x -> Arrangement.eye(x.dtype(), n, n, 0))
        .given(n);
  }

  static Op eye(int rows, int columns, long diagonal) {
    return Op.copying(
            "eye",
            x -> x.backend().eye(rows, columns, diagonal, x.dtype()),
            x -> Arrangement.eye(x.dtype(), rows, columns, diagonal))
        .given(rows, columns, diagonal);
  }

  static Op linspace(double start, double stop, int count) {
    return Op.of(
            "linspace",
            x -> x.backend().linspace(start, stop, count, x.dtype()),
            x -> Arrangement.linspace(x.dtype(), start, stop, count))
        .given(start, stop, count);
  }

  static Views meshgrid(GridIndexing indexing) {
    return new Views(
        "meshgrid",
        indexing,
        t -> t.get(0).backend().meshgrid(t, indexing),
        x -> Arrangement.meshgrid(x, indexing));
  }

  static Views unstack(int axis) {
    return new Views(
        "unstack", axis, t -> t.get(0).unstack(axis), x -> Arrangement.unstack(x.get(0), axis));
  }

  static Op swapAxes(int first, int second) {
    return Op.copying(
            "swapAxes", x -> x.swapAxes(first, second), x -> Arrangement.swapAxes(x, first, second))
        .given(first, second)
        .settled();
  }

  static Op moveAxis(int source, int destination) {
    return Op.copying(
            "moveAxis",
            x -> x.moveAxis(source, destination),
            x -> Arrangement.moveAxis(x, Dims.of(source), Dims.of(destination)))
        .given(source, destination)
        .settled();
  }

  static Op moveAxis(int[] sources, int[] destinations) {
    return Op.copying(
            "moveAxis",
            x -> x.moveAxis(sources, destinations),
            x -> Arrangement.moveAxis(x, sources, destinations))
        .given(sources, destinations)
        .settled();
  }

  static Op roll(long shift, int axis) {
    return Op.copying("roll", x -> x.roll(shift, axis), x -> Arrangement.roll(x, shift, axis))
        .given(shift, axis);
  }

  static Op repeat(long count, int axis) {
    return Op.copying(
            "repeat",
            x -> x.repeat(count, axis),
            x -> Arrangement.repeat(x, Dense.integers(INT64, count), axis))
        .given(count, axis)
        .settled();
  }

  /** Takes the counts as its second operand. */
  static Op repeatByCounts(int axis) {
    return Op.ofTwo(
            "repeat",
            (x, counts) -> x.repeat(counts, axis),
            (x, counts) -> Expected.copy(Arrangement.repeat(x, counts, axis)))
        .given(axis);
  }

  static Op tril(long diagonal) {
    return Op.copying(
            "tril",
            x -> x.tril(diagonal),
            x -> Arrangement.diagonals(x, offset -> offset <= diagonal))
        .given(diagonal);
  }

  static Op triu(long diagonal) {
    return Op.copying(
            "triu",
            x -> x.triu(diagonal),
            x -> Arrangement.diagonals(x, offset -> offset >= diagonal))
        .given(diagonal);
  }

  static Op pad(int[] before, int[] after, PadMode mode) {
    return Op.copying(
            "pad",
            x -> x.pad(Dims.longs(before), Dims.longs(after), mode),
            x -> Arrangement.pad(x, before, after, mode))
        .given(before, after, mode);
  }
}
