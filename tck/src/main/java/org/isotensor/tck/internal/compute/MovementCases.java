package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Family.ALL;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;

/** Section 10: the operations that copy elements to other places. */
final class MovementCases {
  private static final long OPEN = Long.MAX_VALUE;

  private MovementCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("10.1", "reshape, squeeze and expandDims", ALL, MovementCases::reshaping),
        Family.of("10.2", "transpose and flip", ALL, MovementCases::reordering),
        Family.large("10.2", "large transpose and flip", ALL, MovementCases::largeReordering),
        Family.of("10.3", "broadcastTo and tile", ALL, MovementCases::repeating),
        Family.large("10.3", "large broadcastTo and tile", ALL, MovementCases::largeRepeating),
        Family.of("10.4", "slice and split", ALL, MovementCases::slicing),
        Family.large("10.4", "large slice", ALL, MovementCases::largeSlicing),
        Family.of("10.5", "concat and stack", ALL, MovementCases::joining),
        Family.large("10.5", "large concat and stack", ALL, MovementCases::largeJoining),
        Family.of("10.6", "pad", ALL, MovementCases::padding),
        Family.of("10.7", "diag", ALL, MovementCases::diagonals));
  }

  private static void reshaping(Cases c) {
    for (int[] dims : c.shapes(0, c.maxRank() - 1)) {
      Dense x = c.fragile(dims);
      c.add(MovementOps.reshape(-1), x);
      c.add(MovementOps.SQUEEZE, x);
      c.add(MovementOps.expandDims(c.axis(dims.length + 1)), x);
    }
    c.add(MovementOps.reshape(4, -1, 2), c.fragile(2, 3, 4));
    c.add(MovementOps.reshape(), c.fragile(1, 1));
    c.add(MovementOps.reshape(3, -1), c.values(0, 3));
    c.add(MovementOps.squeeze(0, -1), c.fragile(1, 3, 1, 1));
    c.add(MovementOps.squeeze(), c.fragile(1, 3));
    c.add(MovementOps.SQUEEZE, c.values(1, 0));
    c.add(MovementOps.STOP_GRADIENT, c.fragile(2, 3));
    c.refused(MovementOps.reshape(0, -1), c.values(0, 3));
    c.refused(MovementOps.reshape(-2, 3), c.values(6));
    c.refused(MovementOps.reshape(-1, -1), c.values(6));
    c.refused(MovementOps.reshape(4, -1), c.values(6));
    c.refused(MovementOps.squeeze(1), c.values(1, 3));
    c.refused(MovementOps.squeeze(0, -2), c.values(1, 3));
    c.refused(MovementOps.expandDims(3), c.values(2, 3));
    c.refused(MovementOps.expandDims(0), c.values(c.dims(c.maxRank())));
  }

  private static void reordering(Cases c) {
    for (int[] dims : c.shapes(0)) {
      Dense x = c.fragile(dims);
      c.add(MovementOps.TRANSPOSE, x);
      c.add(MovementOps.transpose(c.axes(dims.length, dims.length)), x);
      c.add(MovementOps.FLIP, x);
      c.add(MovementOps.flip(c.axes(dims.length, (dims.length + 1) / 2)), x);
    }
    // No two axes of this one stay neighbours, so the engine sees its whole rank.
    c.add(MovementOps.TRANSPOSE, c.fragile(IntStream.range(0, c.maxRank()).map(a -> 2).toArray()));
    Dense x = c.fragile(2, 3, 4);
    c.add(MovementOps.transpose(-1, 0, 1), x);
    c.add(MovementOps.transpose(0, 1, 2), x);
    c.add(MovementOps.flip(), x);
    c.add(MovementOps.TRANSPOSE, c.values(2, 0, 3));
    c.add(MovementOps.FLIP, c.values(2, 0, 3));
    c.refused(MovementOps.transpose(0, 1), x);
    c.refused(MovementOps.transpose(0, 2, -1), x);
    c.refused(MovementOps.transpose(0, 1, 3), x);
    c.refused(MovementOps.flip(3), x);
    c.refused(MovementOps.flip(0, -3), x);
  }

  private static void largeReordering(Cases c) {
    Dense x = c.fragile(Cases.ROWS, Cases.COLUMNS);
    c.add(MovementOps.TRANSPOSE, x);
    c.add(MovementOps.flip(1), x);
    c.add(MovementOps.transpose(0, 2, 3, 1), c.fragile(3, 35, 19, 37));
    c.add(MovementOps.transpose(1, 0, 2), c.fragile(41, 43, 45));
  }

  private static void repeating(Cases c) {
    for (int[] dims : c.shapes(0)) {
      c.add(MovementOps.broadcastTo(dims), c.fragile(c.broadcastable(dims)));
      int[] repeats = c.random().ints(c.random().nextInt(c.maxRank() + 1), 1, 3).toArray();
      c.add(MovementOps.tile(repeats), c.fragile(c.broadcastable(dims)));
    }
    int[] twos = IntStream.range(0, c.maxRank()).map(a -> 2).toArray();
    c.add(MovementOps.broadcastTo(twos), c.fragile(c.alternating(0)));
    c.add(MovementOps.tile(twos), c.fragile(c.alternating(1)));
    Dense x = c.fragile(2, 3);
    c.add(MovementOps.broadcastTo(0, 2, 3), x);
    c.add(MovementOps.tile(2), x);
    c.add(MovementOps.tile(2, 1, 3), x);
    c.add(MovementOps.tile(0, 2), x);
    c.refused(MovementOps.broadcastTo(3), x);
    c.refused(MovementOps.broadcastTo(1, 3), x);
    c.refused(MovementOps.broadcastTo(4, 3), x);
    c.refused(MovementOps.broadcastTo(2), c.values(0));
    c.refused(MovementOps.tile(-1, 1), x);
    c.refused(MovementOps.tile(Integer.MAX_VALUE, Integer.MAX_VALUE), x);
  }

  private static void largeRepeating(Cases c) {
    c.add(MovementOps.broadcastTo(41, 43, 45), c.fragile(43, 1));
    c.add(MovementOps.tile(7, 9), c.fragile(31, 37));
  }

  private static void slicing(Cases c) {
    Dense five = c.dtype() == BOOL ? c.vector(1, 1, 0, 1, 0) : c.vector(0, 1, 2, 3, 4);
    c.gives(c.vector(), MovementOps.slice(0, 2, 2), five);
    c.gives(c.dtype() == BOOL ? c.vector(1, 0) : c.vector(3, 4), MovementOps.slice(0, -2, 5), five);
    c.add(MovementOps.slice(0, 1, 99), five);
    c.add(MovementOps.slice(0, 4, 1), five);
    for (long step : new long[] {1, 2, -1, -2, OPEN, Long.MIN_VALUE}) {
      c.add(MovementOps.slice(0, Long.MIN_VALUE, OPEN, step), five);
      c.add(MovementOps.slice(0, OPEN, Long.MIN_VALUE, step), five);
    }
    Random random = c.random();
    for (int[] dims : c.shapes(1)) {
      int axis = c.axis(dims.length);
      c.add(
          MovementOps.slice(axis, random.nextInt(2), OPEN, 1 + random.nextInt(3)), c.fragile(dims));
      c.add(
          MovementOps.slice(axis, -1, random.nextInt(9) - 8, -1 - random.nextInt(3)),
          c.fragile(dims));
    }
    Dense x = c.fragile(2, 6, 3);
    for (int part = 0; part < 3; part++) {
      c.add(MovementOps.split(1, 3, part), x);
      c.add(MovementOps.split(-2, Dims.of(1, 0, 5), part), x);
    }
    c.add(MovementOps.split(0, 1, 0), x);
    c.add(MovementOps.slice(1, 1, 3), c.values(0, 4));
    c.refused(MovementOps.slice(0, 0, 5, 0), five);
    c.refused(MovementOps.slice(1, 0, 1), five);
    c.refused(MovementOps.slice(0, 0, 1), c.values());
    c.refused(MovementOps.split(1, 4, 0), x);
    c.refused(MovementOps.split(1, 0, 0), x);
    c.refused(MovementOps.split(1, Dims.of(2, 3), 0), x);
    c.refused(MovementOps.split(1, Dims.of(7, -1), 0), x);
  }

  private static void largeSlicing(Cases c) {
    Dense x = c.fragile(Cases.ROWS, Cases.COLUMNS);
    c.add(MovementOps.slice(0, 7, -5), x);
    c.add(MovementOps.slice(1, -3, 0, -2), x);
  }

  private static void joining(Cases c) {
    for (int[] dims : c.shapes(1)) {
      int axis = c.axis(dims.length);
      int at = Math.floorMod(axis, dims.length);
      c.add(
          MovementOps.concat(axis),
          c.fragile(dims),
          c.fragile(Dims.with(dims, at, 0)),
          c.fragile(Dims.with(dims, at, 3)));
      int[] part = Dims.splice(dims, at, 1);
      c.add(MovementOps.stack(axis), c.fragile(part), c.fragile(part), c.fragile(part));
    }
    Dense x = c.fragile(2, 3);
    c.add(MovementOps.concat(1), x);
    c.add(MovementOps.stack(1), x);
    c.add(MovementOps.concat(0), c.values(0, 3), x);
    c.add(MovementOps.concat(1), c.values(0, 3), c.values(0, 2));
    c.refused(MovementOps.concat(0), c.values(), c.values());
    c.refused(MovementOps.concat(0), x, c.values(2, 4));
    c.refused(MovementOps.concat(0), x, c.values(0, 4));
    c.refused(MovementOps.concat(0), x, c.values(3));
    c.refused(MovementOps.concat(2), x, x);
    c.refused(MovementOps.stack(0), x, c.values(1, 3));
    c.refused(MovementOps.stack(3), x, x);
  }

  private static void largeJoining(Cases c) {
    c.add(MovementOps.concat(1), c.fragile(Cases.ROWS, 399), c.fragile(Cases.ROWS, 67));
    c.add(
        MovementOps.stack(1),
        Stream.generate(() -> c.fragile(3, 2)).limit(300).toArray(Dense[]::new));
  }

  private static void padding(Cases c) {
    for (int[] dims : c.shapes(0)) {
      int[] before = c.random().ints(dims.length, 0, 2).toArray();
      int[] after = Arrays.stream(before).map(width -> dims.length > 4 ? 1 - width : 2).toArray();
      c.add(MovementOps.pad(before, after), c.fragile(c.dims(dims.length)));
    }
    Dense x = c.fragile(2, 3);
    int[] before = {1, 0};
    int[] after = {2, 3};
    c.add(MovementOps.pad(before, after, c.dtype() == INT64 ? (1L << 53) + 1 : 1L), x);
    c.add(MovementOps.pad(before, after, c.dtype().isFloat() ? 0.1 : 1.0), x);
    c.add(MovementOps.pad(before, after, 1L), c.values(0, 3));
    c.add(MovementOps.pad(Dims.of(0, 0), Dims.of(0, 0)), x);
    c.refused(MovementOps.pad(Dims.of(-1, 0), after), x);
    c.refused(MovementOps.pad(before, Dims.of(1)), x);
    if (c.dtype().isFloat()) {
      c.add(MovementOps.pad(before, after, -0.0), x);
    } else {
      c.refused(MovementOps.pad(before, after, 0.5), x);
    }
  }

  private static void diagonals(Cases c) {
    for (int length : new int[] {0, 1, 2, 9}) {
      c.add(MovementOps.DIAG, c.fragile(length));
      c.add(MovementOps.DIAG, c.fragile(length, length));
      c.add(MovementOps.DIAG, c.fragile(length, 4));
    }
    c.refused(MovementOps.DIAG, c.values());
    c.refused(MovementOps.DIAG, c.values(2, 2, 2));
  }
}
