package org.isotensor.internal.sampling;

import org.isotensor.DType;
import org.isotensor.internal.generator.Tasks;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.Checks;

/** The rows that indices are chosen from: weights, or their logarithms. */
public final class Weights {
  final String op;
  final Elements elements;

  /** The entries in a row, 1 or more. */
  final int length;

  final boolean areLogits;

  /** The greatest entry of each row. */
  final double[] tops;

  /** Refuses a value that is no weight, and a row in which too few entries can be chosen. */
  public Weights(
      String op, Elements elements, int length, boolean areLogits, long needed, Workers workers) {
    this.op = op;
    this.elements = elements;
    this.length = length;
    this.areLogits = areLogits;
    tops = new double[elements.size() / length];
    Tasks.forEach(
        workers,
        rows(),
        Shard.rowsPerTile(length),
        () -> {
          double[] tile = new double[Math.min(Elements.TILE, elements.size())];
          return (first, end) -> scan((int) first, (int) end, needed, tile);
        });
  }

  private void scan(int firstRow, int endRow, long needed, double[] tile) {
    int loadedFrom = 0;
    int loadedTo = 0;
    for (int row = firstRow; row < endRow; row++) {
      int possible = 0;
      tops[row] = Double.NEGATIVE_INFINITY;
      for (int at = row * length, end = at + length, stop; at < end; at = stop) {
        if (at >= loadedTo) {
          loadedFrom = at;
          loadedTo = at + Math.min(tile.length, endRow * length - at);
          elements.as(DType.FLOAT64).read(at, tile, 0, loadedTo - at);
        }
        stop = Math.min(end, loadedTo);
        possible += scanPart(row, tile, at - loadedFrom, stop - loadedFrom, loadedFrom);
      }
      if (possible < needed) {
        throw Checks.invalid(
            op,
            "the number of %s in row %d"
                .formatted(areLogits ? "finite logits" : "positive weights", row),
            possible,
            needed + " or more");
      }
    }
  }

  /** Raises a row's top to that of a part of it, and returns how many there can be chosen. */
  private int scanPart(int row, double[] tile, int from, int to, int offset) {
    double impossible = areLogits ? Double.NEGATIVE_INFINITY : 0;
    double top = tops[row];
    int possible = to - from;
    for (int i = from; i < to; i++) {
      double x = tile[i];
      if (x > impossible && x <= top) {
        continue;
      }
      if (x == impossible) {
        possible--;
      } else if (x > impossible && x <= Double.MAX_VALUE) {
        top = x;
      } else {
        throw noWeight(offset + i, x);
      }
    }
    tops[row] = top;
    return possible;
  }

  private IllegalArgumentException noWeight(int element, double value) {
    return Checks.invalid(
        op,
        "element " + element + (areLogits ? " of logits" : " of weights"),
        value,
        areLogits ? "a finite number or minus infinity" : "a finite number, 0 or more");
  }

  int rows() {
    return tops.length;
  }

  int rowsPerTile() {
    return Math.min(rows(), Shard.rowsPerTile(length));
  }
}
