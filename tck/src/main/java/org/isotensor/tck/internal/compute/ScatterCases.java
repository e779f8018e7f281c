package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.ScatterMode.ADD;
import static org.isotensor.ScatterMode.MAX;
import static org.isotensor.ScatterMode.MIN;
import static org.isotensor.ScatterMode.MULTIPLY;
import static org.isotensor.ScatterMode.REPLACE;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.FLOATS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.ScatterMode;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Indexing;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Unary;

/** Rules 26.3 to 26.5: gathering by several indices, and scattering in each mode. */
final class ScatterCases {
  private ScatterCases() {}

  static Stream<Family> families() {
    List<DType> one = List.of(FLOAT32);
    return Stream.of(
            Family.of("26.3", "gatherAt", ALL, ScatterCases::gathers),
            Family.of("26.3", "forms of gatherAt", one, ScatterCases::gatherForms).needs(INT64),
            Family.of("26.4", "scatter and scatterAt", ALL, ScatterCases::modes),
            Family.of("26.4", "forms of scatter", one, ScatterCases::scatterForms).needs(INT64),
            Family.large("26.4", "large scatter", List.of(FLOAT32, INT32), ScatterCases::large),
            Family.large("26.5", "gradients of scatter", FLOATS, ScatterCases::kinks).needs(BOOL))
        .map(family -> family.needs(INT32));
  }

  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of(
        Family.large(rule, "scatters", dtypes, ScatterCases::differentiable).needs(INT32, BOOL));
  }

  private static void gathers(Cases c) {
    c.add(gatherAt(1), c.fragile(2, 3, 4, 2), c.indices(INT32, 3, 5), c.indices(INT32, 4, 5));
    c.add(gatherAt(0), c.fragile(3, 4), c.indices(INT32, 3, 5, 1), c.indices(INT32, 4, 2));
  }

  private static void gatherForms(Cases c) {
    Dense x = c.vector(1, 2, 3, 4, 5, 6).reshape(2, 3);
    c.gives(c.vector(4, 3), gatherAt(0), x, at(1, 0), Dense.integers(INT64, 0, -1));
    c.add(gatherAt(-1), x, c.indices(INT64, 3, 2, 2));
    c.add(gatherAt(0), x, c.indices(INT32, 2), c.indices(INT32, 3));
    c.add(gatherAt(0), x, at(), at(1));
    c.add(gatherAt(0), c.values(2, 3, 0), at(1), at(2, 0));
    Dense[] deep = new Dense[c.maxRank() + 1];
    deep[0] = c.fragile(c.dims(c.maxRank()));
    for (int axis = 0; axis < c.maxRank(); axis++) {
      deep[axis + 1] = c.indices(INT32, deep[0].dim(axis), 3);
    }
    c.add(gatherAt(0), deep);
    // As one row-major position, the first two would be in range.
    c.refused(gatherAt(0), x, at(0), at(3));
    c.refused(gatherAt(0), x, at(1), at(-4));
    c.refused(gatherAt(0), x, at(2), at());
    c.refused(gatherAt(0), x, at(0), Dense.integers(INT64, 1L << 32));
    c.refused(gatherAt(0), x, at(0, 1), at(0, 1, 2));
    c.refused(gatherAt(0), x, at(0), c.vector(0));
    c.refused(gatherAt(1), x, at(0), at(0));
    c.refused(gatherAt(0), x);
    c.refused(gatherAt(0), c.values(), at(0));
  }

  private static void modes(Cases c) {
    for (ScatterMode mode : ScatterMode.values()) {
      if (c.dtype() == BOOL && (mode == ADD || mode == MULTIPLY)) {
        c.refused(scatter(0, mode), c.values(2), c.values(1), at(0));
        continue;
      }
      Dense updates =
          mode == REPLACE ? c.fragile(2, 7, 2) : c.sprinkled(c.values(2, 7, 2), 9, NAN, INF, -0.0);
      c.add(scatter(1, mode), c.values(2, 3, 2), updates, c.indices(INT32, 3, 2, 7, 2));
      c.add(
          scatterAt(1, mode),
          c.values(2, 2, 3, 2),
          updates,
          c.indices(INT32, 2, 7),
          c.indices(INT32, 3, 7));
    }
  }

  private static void scatterForms(Cases c) {
    Dense x = c.vector(3, 3, 3);
    Dense updates = c.vector(5, 1, 2, 4);
    Dense indices = at(0, -1, 0, 2);
    c.gives(c.vector(2, 3, 4), scatter(0, REPLACE), x, updates, indices);
    c.gives(c.vector(10, 3, 8), scatter(0, ADD), x, updates, indices);
    c.gives(c.vector(30, 3, 12), scatter(0, MULTIPLY), x, updates, indices);
    c.gives(c.vector(5, 3, 4), scatterAt(0, MAX), x, updates, indices);
    c.gives(c.vector(2, 3, 1), scatterAt(0, MIN), x, updates, indices);
    Dense zeros = c.vector(0, -0.0);
    c.gives(Expected.exact(c.vector(0, 0)), scatter(0, MAX), zeros, zeros, at(1, 0));
    c.gives(Expected.exact(c.vector(-0.0, -0.0)), scatter(0, MIN), zeros, zeros, at(1, 0));
    Op replace = scatter(1, REPLACE);
    c.add(replace, c.values(2, 3, 4), c.values(5, 4), c.indices(INT64, 3, 2, 5, 1));
    c.add(replace, c.values(2, 3, 4), c.values(), c.indices(INT32, 3, 1, 2, 4));
    c.add(replace, c.values(1, 3, 1), c.values(2, 2, 3), c.indices(INT32, 3, 2, 2, 3));
    c.add(replace, c.values(2, 3), c.values(2, 0), at().reshape(2, 0));
    c.add(replace, c.values(2, 3, 0), c.values(), c.indices(INT32, 3, 2, 2, 1));
    c.add(
        scatter(-1, ADD),
        c.values(c.alternating(0)),
        c.values(),
        c.indices(INT32, 1, c.alternating(1)));
    c.add(
        scatterAt(0, REPLACE),
        c.values(2, 3),
        c.values(4),
        c.indices(INT32, 2, 3, 1),
        c.indices(INT64, 3, 4));
    c.add(scatterAt(0, MAX), c.values(2, 3), c.values(), at(), at(0));
    c.refused(scatter(0, REPLACE), x, c.values(), at(3));
    c.refused(scatter(0, ADD), x, c.values(), at(-4));
    c.refused(scatter(0, MAX), x, c.values(2), at(0));
    c.refused(scatter(0, MAX), x, c.values(1, 1), at(0));
    c.refused(scatter(0, MAX), x, at(0), at(0));
    c.refused(scatter(0, MAX), x, c.values(), c.vector(0));
    c.refused(scatter(0, MAX), c.values(2, 3), c.values(), at(0));
    c.refused(scatter(0, MAX), c.values(2, 3), c.values(), at(0, 0).reshape(1, 2));
    c.refused(scatterAt(0, MIN), c.values(2, 3), c.values(), at(0), at(3));
    c.refused(scatterAt(0, MIN), c.values(2, 3), c.values(2), at(0));
  }

  /** The host computes a result in parts of 2^16 elements, and reads the updates in two ways. */
  private static void large(Cases c) {
    Dense x = c.values(Cases.ROWS, Cases.COLUMNS);
    c.add(
        scatter(0, REPLACE),
        x,
        c.values(9, Cases.COLUMNS),
        c.indices(INT32, Cases.ROWS, 9, Cases.COLUMNS));
    c.add(scatterAt(0, MAX), x, c.values(99, Cases.COLUMNS), c.indices(INT32, Cases.ROWS, 99));
  }

  private static void kinks(Cases c) {
    gradients(c, REPLACE, c.vector(2, 5, 7, 1, 2, 3, 4, 5), c.vector(0, 0, 1, 0, 0, 0, 1, 1));
    gradients(c, MULTIPLY, c.vector(2, 5, 7, 3, 0, 0, 4, 0), c.vector(0, 0, 1, 0, 0, 24, 0, 0));
    gradients(
        c, MULTIPLY, c.vector(0, 1, 0, 3, INF, 2, 4, 2), c.vector(24, INF, 1, 0, 2, 0, 0, INF));
    gradients(
        c, MAX, c.vector(2, 5, 7, 2, 6, 2, 2, 6), c.vector(0.25, 0, 1, 0.25, 0.5, 0.25, 0.25, 0.5));
    gradients(c, MIN, c.vector(NAN, 5, 7, 1, NAN, NAN, 1, 0), c.vector(0.5, 0, 1, 0, 1, 0.5, 0, 0));
    // The root's slope is infinite at the result, and must not reach what was left out as NaN.
    for (ScatterMode mode : List.of(REPLACE, MIN)) {
      Op root = scatter(0, mode).then(ElementwiseOps.of(Unary.SQRT));
      c.gives(c.vector(0), Gradients.ofSum(root, 0), c.vector(1), c.vector(1, 0), at(0, 0));
      c.gives(c.vector(0, INF), Gradients.ofSum(root, 1), c.vector(1), c.vector(1, 0), at(0, 0));
    }
  }

  /** Takes three elements and then five updates, and the gradients of all eight. */
  private static void gradients(Cases c, ScatterMode mode, Dense operands, Dense expected) {
    Dense[] all = {part(operands, 0, 3), part(operands, 3, 8), at(0, 1, 0, 0, 1)};
    c.gives(part(expected, 0, 3), Gradients.ofSum(scatter(0, mode), 0), all);
    c.gives(part(expected, 3, 8), Gradients.ofSum(scatter(0, mode), 1), all);
  }

  private static Dense part(Dense vector, int start, int stop) {
    return Movement.slice(vector, 0, start, stop, 1);
  }

  private static void differentiable(Cases c) {
    c.add(gatherAt(1), c.values(2, 2, 3), c.indices(INT32, 2, 4, 1), c.indices(INT32, 3, 2));
    for (ScatterMode mode : ScatterMode.values()) {
      c.add(scatter(0, mode), c.values(3, 2), c.values(5, 2), c.indices(INT32, 3, 5, 2));
      c.add(scatterAt(1, mode), c.values(2, 2, 2), c.values(5, 1), c.indices(INT32, 2, 5));
    }
    c.add(scatter(0, MAX), c.values(2), c.values(0), at());
    // A product is smooth at zeros too. The elements have 1, 2, 3 and 7 updates.
    c.add(
        scatter(0, MULTIPLY),
        c.vector(0, 1.5, -1, 0.5),
        c.vector(1.5, 0, 0.5, 0, -1, 2, 0, 1.25, 0, -0.75, 3, 1, 2),
        at(3, 1, 3, 2, 3, 0, 2, 3, 3, 2, 3, 1, 3));
  }

  private static Dense at(long... indices) {
    return Dense.integers(INT32, indices);
  }

  private static Op gatherAt(int axis) {
    return new Op(
            "gatherAt",
            "",
            t -> t.get(0).gatherAt(t.subList(1, t.size()), axis),
            x -> Expected.copy(Indexing.gatherAt(x.get(0), x.subList(1, x.size()), axis)))
        .given(axis);
  }

  /** Takes the tensor, the updates and the indices. */
  private static Op scatter(int axis, ScatterMode mode) {
    return new Op(
            "scatter",
            "",
            t -> t.get(0).scatter(t.get(2), t.get(1), axis, mode),
            x -> {
              Dense targets = Indexing.takeAlongAxis(Indexing.positions(x.get(0)), x.get(2), axis);
              return Indexing.scatter(x.get(0), targets, x.get(1), mode);
            })
        .given(axis, mode);
  }

  /** Takes the tensor, the updates and all indices. */
  private static Op scatterAt(int axis, ScatterMode mode) {
    return new Op(
            "scatterAt",
            "",
            t -> t.get(0).scatterAt(t.subList(2, t.size()), t.get(1), axis, mode),
            x -> {
              Dense targets =
                  Indexing.gatherAt(Indexing.positions(x.get(0)), x.subList(2, x.size()), axis);
              return Indexing.scatter(x.get(0), targets, x.get(1), mode);
            })
        .given(axis, mode);
  }
}
