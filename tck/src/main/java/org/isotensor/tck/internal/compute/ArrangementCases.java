package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.GridIndexing.CARTESIAN;
import static org.isotensor.GridIndexing.MATRIX;
import static org.isotensor.PadMode.EDGE;
import static org.isotensor.PadMode.REFLECT;
import static org.isotensor.PadMode.WRAP;
import static org.isotensor.tck.internal.compute.ArrangementOps.BROADCAST_TOGETHER;
import static org.isotensor.tck.internal.compute.ArrangementOps.TRIL;
import static org.isotensor.tck.internal.compute.ArrangementOps.TRIU;
import static org.isotensor.tck.internal.compute.ArrangementOps.eye;
import static org.isotensor.tck.internal.compute.ArrangementOps.linspace;
import static org.isotensor.tck.internal.compute.ArrangementOps.meshgrid;
import static org.isotensor.tck.internal.compute.ArrangementOps.moveAxis;
import static org.isotensor.tck.internal.compute.ArrangementOps.pad;
import static org.isotensor.tck.internal.compute.ArrangementOps.repeat;
import static org.isotensor.tck.internal.compute.ArrangementOps.repeatByCounts;
import static org.isotensor.tck.internal.compute.ArrangementOps.roll;
import static org.isotensor.tck.internal.compute.ArrangementOps.swapAxes;
import static org.isotensor.tck.internal.compute.ArrangementOps.tril;
import static org.isotensor.tck.internal.compute.ArrangementOps.triu;
import static org.isotensor.tck.internal.compute.ArrangementOps.unstack;
import static org.isotensor.tck.internal.compute.Cases.COLUMNS;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Cases.ROWS;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.FLOATS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.PadMode;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Section 25: grids, and new arrangements of a tensor's elements. */
final class ArrangementCases {
  private static final long FAR = Long.MAX_VALUE;

  private ArrangementCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("25.1", "eye", ALL, ArrangementCases::identities),
        Family.of("25.1", "tril and triu", ALL, ArrangementCases::triangles),
        Family.large("25.1", "large bands", List.of(FLOAT32), ArrangementCases::largeBands),
        Family.of("25.2", "linspace", FLOATS, ArrangementCases::spacing),
        Family.of("25.3", "swapAxes, moveAxis and unstack", ALL, ArrangementCases::axes),
        Family.of("25.4", "meshgrid and broadcastTogether", ALL, ArrangementCases::grids),
        Family.of("25.5", "roll", ALL, ArrangementCases::rolling),
        Family.of("25.6", "repeat", ALL, ArrangementCases::repeating),
        Family.of("25.6", "repeat by counts", ALL, ArrangementCases::counting).needs(INT32, INT64),
        Family.of("25.7", "pad with entries", ALL, ArrangementCases::padding));
  }

  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of(
        Family.large(rule, "arrangement", dtypes, ArrangementCases::differentiable).needs(INT32));
  }

  private static void identities(Cases c) {
    Dense like = c.scalar(0);
    c.gives(c.vector(1, 0, 0, 1).reshape(2, 2), eye(2), like);
    c.gives(c.vector(0, 1, 0, 0, 0, 1).reshape(2, 3), eye(2, 3, 1), like);
    Stream.of(eye(0), eye(5, 3, -2), eye(3, 0, 0), eye(2, 3, FAR), eye(2, 3, -FAR - 1))
        .forEach(op -> c.add(op, like));
    c.refused(eye(-1), like);
    c.refused(eye(1 << 16), like);
  }

  private static void triangles(Cases c) {
    Dense ones = c.filled(1, 2, 3);
    c.gives(c.vector(1, 0, 0, 1, 1, 0).reshape(2, 3), TRIL, ones);
    c.gives(c.vector(0, 1, 1, 0, 0, 1).reshape(2, 3), triu(1), ones);
    for (long diagonal : new long[] {-FAR - 1, -2, 1, FAR}) {
      c.add(tril(diagonal), c.fragile(2, 5, 3));
      c.add(triu(diagonal), c.fragile(2, 3, 5));
    }
    c.add(TRIU, c.fragile(c.dims(c.maxRank())));
    c.add(TRIL, c.values(2, 0, 3));
    c.refused(TRIL, c.values(3));
    c.refused(triu(1), c.values());
    if (c.dtype().isFloat()) {
      Dense x = c.vector(1, NAN, -INF, 2).reshape(2, 2);
      c.gives(c.vector(1, 0, -INF, 2).reshape(2, 2), TRIL, x);
      c.gives(c.vector(0, 0, -INF, 0).reshape(2, 2), tril(-1), x);
    }
  }

  /** The parts that threads take end in the middle of a row, on either side of the diagonal. */
  private static void largeBands(Cases c) {
    Dense x = c.fragile(ROWS, COLUMNS);
    c.add(tril(7), x);
    c.add(triu(-130), x);
    c.add(eye(ROWS, COLUMNS, 16), c.scalar(0));
  }

  private static void spacing(Cases c) {
    Dense like = c.scalar(0);
    double largest = Rounding.largest(c.dtype());
    c.gives(c.vector(2, 1.5, 1, 0.5, 0), linspace(2, 0, 5), like);
    c.gives(c.vector(3), linspace(3, 7, 1), like);
    c.gives(c.vector(-largest, 0, largest), linspace(-largest, largest, 3), like);
    // 49 times the step of the second is less than 1.
    Stream.of(
            linspace(0, 1, 0),
            linspace(0, 1, 50),
            linspace(Math.min(1e9, largest), -0.1, 7),
            linspace(0.3, 0.3, 4))
        .forEach(op -> c.add(op, like));
    c.refused(linspace(0, 1, -1), like);
    c.refused(linspace(NAN, 1, 3), like);
    c.refused(linspace(0, 2 * largest, 3), like);
  }

  private static void axes(Cases c) {
    for (int rank : new int[] {1, 3, c.maxRank()}) {
      Dense x = c.fragile(c.dims(rank));
      c.add(swapAxes(c.axis(rank), c.axis(rank)), x);
      c.add(moveAxis(c.axes(rank, rank / 2 + 1), c.axes(rank, rank / 2 + 1)), x);
      c.add(unstack(c.axis(rank)).stacked(), x);
    }
    Dense x = c.fragile(2, 3, 4);
    c.gives(c.filled(1, 3, 4, 2), moveAxis(0, -1), c.filled(1, 2, 3, 4));
    c.add(swapAxes(0, -1), x);
    c.add(moveAxis(2, 0), x);
    c.add(unstack(1).part(2), x);
    c.add(unstack(0).part(1), c.values(2, 0));
    c.refused(swapAxes(0, 3), x);
    c.refused(moveAxis(0, -4), x);
    c.refused(moveAxis(Dims.of(0, -3), Dims.of(1, 2)), x);
    c.refused(moveAxis(Dims.of(0, 1), Dims.of(2, -1)), x);
    c.refused(moveAxis(Dims.of(0, 1), Dims.of(2)), x);
    c.refused(unstack(0).part(0), c.values());
  }

  private static void grids(Cases c) {
    Dense[] xy = {c.vector(1, 0, 0), c.vector(0, 1)};
    c.gives(c.vector(1, 0, 0, 1, 0, 0).reshape(2, 3), meshgrid(CARTESIAN).part(0), xy);
    c.gives(c.vector(1, 1, 0, 0, 0, 0).reshape(3, 2), meshgrid(MATRIX).part(0), xy);
    c.add(meshgrid(CARTESIAN).stacked(), c.fragile(2), c.fragile(3), c.fragile(4));
    c.add(meshgrid(MATRIX).stacked(), c.fragile(2), c.fragile(3), c.fragile(1));
    c.add(meshgrid(CARTESIAN).part(0), c.fragile(3));
    c.add(meshgrid(MATRIX).part(0), c.values(3), c.values(0));
    c.refused(meshgrid(MATRIX).part(0), c.values(3), c.values(1, 2));
    c.refused(
        meshgrid(MATRIX).part(0),
        Stream.generate(() -> c.values(1)).limit(c.maxRank() + 1L).toArray(Dense[]::new));
    c.add(BROADCAST_TOGETHER.stacked(), c.fragile(3, 1), c.fragile(), c.fragile(2, 1, 4));
    c.add(BROADCAST_TOGETHER.part(1), c.fragile(c.alternating(0)), c.fragile(c.alternating(1)));
    c.add(BROADCAST_TOGETHER.part(0), c.values(2, 1), c.values(0));
    c.refused(BROADCAST_TOGETHER.part(0), c.values(2), c.values(1), c.values(3));
  }

  private static void rolling(Cases c) {
    c.gives(c.vector(0, 1, 1, 0), roll(1, 0), c.vector(1, 1, 0, 0));
    Dense x = c.fragile(3, 5, 2);
    Stream.of(roll(2, 1), roll(-1, 0), roll(7, -1), roll(5, 1), roll(-FAR - 1, 1))
        .forEach(op -> c.add(op, x));
    c.add(roll(1, c.axis(c.maxRank())), c.fragile(c.dims(c.maxRank())));
    c.add(roll(1, 0), c.values(0, 3));
    c.add(roll(1, 1), c.values(0, 3));
    c.refused(roll(1, 3), x);
    c.refused(roll(0, 0), c.values());
  }

  private static void repeating(Cases c) {
    c.gives(c.vector(1, 1, 0, 0), repeat(2, 0), c.vector(1, 0));
    Dense x = c.fragile(2, 3, 4);
    Stream.of(repeat(3, 1), repeat(8, -1), repeat(9, -1), repeat(1, 0), repeat(0, 1))
        .forEach(op -> c.add(op, x));
    c.add(repeat(2, c.axis(c.maxRank())), c.fragile(c.dims(c.maxRank())));
    c.add(repeat(2, 1), c.values(0, 3));
    c.refused(repeat(-1, 0), x);
    c.refused(repeat(FAR, 0), x);
    c.refused(repeat(2, 0), c.values());
  }

  private static void counting(Cases c) {
    Dense counts = Dense.integers(INT32, 2, 0, 3);
    c.gives(c.vector(1, 1, 0, 0, 0), repeatByCounts(0), c.vector(1, 1, 0), counts);
    Dense x = c.fragile(2, 3, 4);
    c.add(repeatByCounts(1), x, counts);
    c.add(repeatByCounts(-1), x, Dense.integers(INT64, 0, 1, 4, 0));
    c.add(repeatByCounts(0), x, Dense.integers(INT32, 3));
    c.add(repeatByCounts(2), x, Dense.filled(INT32, 2));
    c.add(repeatByCounts(0), x, Dense.integers(INT32, 0, 0));
    c.add(repeatByCounts(0), c.values(0, 2), Dense.integers(INT32));
    c.refused(repeatByCounts(0), x, counts);
    c.refused(repeatByCounts(1), x, counts.reshape(1, 3));
    c.refused(repeatByCounts(0), x, Dense.integers(INT32, 2, -1));
    c.refused(repeatByCounts(0), x, Dense.integers(INT64, FAR, FAR));
    if (!c.dtype().isInteger()) {
      c.refused(repeatByCounts(0), x, c.vector(1, 1));
    }
  }

  private static void padding(Cases c) {
    Dense three = c.vector(0, 2, 3);
    c.gives(c.vector(0, 2, 3, 2, 0, 2, 3, 2), pad(Dims.of(4), Dims.of(1), REFLECT), three);
    c.gives(c.vector(0, 0, 0, 2, 3, 3), pad(Dims.of(2), Dims.of(1), EDGE), three);
    c.gives(c.vector(3, 0, 2, 3, 0, 2, 3, 0), pad(Dims.of(1), Dims.of(4), WRAP), three);
    for (PadMode mode : PadMode.values()) {
      c.add(pad(Dims.of(0, 2, 9), Dims.of(3, 0, 7), mode), c.fragile(2, 1, 4));
    }
    c.add(pad(Dims.of(1, 2), Dims.of(2, 1), REFLECT), c.fragile(3, 4));
    int[] none = new int[c.maxRank()];
    c.add(pad(Dims.with(none, 1, 3), Dims.with(none, 2, 1), WRAP), c.fragile(c.alternating(0)));
    c.add(pad(Dims.of(0, 1), Dims.of(0, 2), EDGE), c.values(0, 3));
    c.add(pad(Dims.of(), Dims.of(), EDGE), c.fragile());
    c.refused(pad(Dims.of(1, 0), Dims.of(0, 2), WRAP), c.values(0, 3));
    c.refused(pad(Dims.of(-1), Dims.of(0), EDGE), three);
    c.refused(pad(Dims.of(1), Dims.of(1, 1), EDGE), three);
  }

  private static void differentiable(Cases c) {
    Stream.of(
            TRIL,
            triu(1),
            swapAxes(0, 2),
            moveAxis(0, -1),
            unstack(1).stacked(),
            unstack(2).part(1),
            roll(1, 1),
            roll(-5, 2),
            repeat(3, 1),
            repeat(2, 2),
            repeat(0, 1),
            pad(Dims.of(0, 2, 5), Dims.of(1, 1, 0), REFLECT),
            pad(Dims.of(2, 0, 1), Dims.of(0, 0, 2), EDGE),
            pad(Dims.of(0, 4, 0), Dims.of(0, 1, 1), WRAP))
        .forEach(op -> c.add(op, c.values(2, 3, 3)));
    c.add(pad(Dims.of(0, 1), Dims.of(0, 1), WRAP), c.values(0, 3));
    c.add(repeatByCounts(1), c.values(2, 3), Dense.integers(INT32, 3, 0, 1));
    c.add(meshgrid(CARTESIAN).stacked(), c.values(2), c.values(3), c.values(2));
    c.add(BROADCAST_TOGETHER.stacked(), c.values(3, 1), c.values(), c.values(2));
  }
}
