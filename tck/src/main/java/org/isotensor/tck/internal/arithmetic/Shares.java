package org.isotensor.tck.internal.arithmetic;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.jspecify.annotations.Nullable;

/**
 * The gradient of one tensor, added up as the backward pass of docs/arithmetic/gradients.md does.
 */
final class Shares {
  private sealed interface Piece {
    int size();

    List<?> kind();
  }

  /** The gradient g of the elements at some row-major positions. */
  private record Entries(List<?> kind, Plain positions, Plain g, boolean areNeighbours)
      implements Piece {
    @Override
    public int size() {
      return g.size();
    }
  }

  /** Stands for the transpose of the left rows times the right ones. */
  private record Rows(List<?> kind, Plain left, Plain right) implements Piece {
    @Override
    public int size() {
      return left.size() + right.size();
    }
  }

  private final Plain x;
  private final List<Piece> pieces = new ArrayList<>();
  private @Nullable Plain total;

  Shares(Plain x) {
    this.x = x;
  }

  Shares add(Plain share) {
    Plain summed = Sums.sumTo(share, x.dims());
    total = total == null ? summed : total.add(summed);
    return this;
  }

  /**
   * Adds the gradient of a slice or a gather.
   *
   * @param areNeighbours whether it is a slice that skips no entry
   */
  Shares addEntries(int axis, Plain indices, Plain g, boolean areNeighbours) {
    int outer = Dims.size(Arrays.copyOf(x.dims(), axis));
    Plain positions = x.positions().gather(indices, axis);
    return add(new Entries(List.of(outer, x.dim(axis)), positions, g, areNeighbours));
  }

  /** Adds the gradient of {@code operand.matmul(x)}. */
  Shares addRowsOfMatmul(Plain operand, Plain g) {
    return addRows("matmul", operand, g);
  }

  /** Adds the gradient of {@code operand.linear(x)}. */
  Shares addRowsOfLinear(Plain operand, Plain g) {
    return addRows("linear", g, operand);
  }

  /** Adds what a tensor with the same elements has received. */
  Shares addAll(Shares same) {
    if (same.total != null) {
      add(same.total);
    }
    same.pieces.forEach(this::add);
    return this;
  }

  Plain total() {
    settle();
    return total == null ? x.filled(0) : total;
  }

  private Shares addRows(String operation, Plain left, Plain right) {
    int rows = left.size() / x.dim(0);
    return add(
        new Rows(
            List.of(operation, x.dim(0)),
            left.reshape(rows, x.dim(0)),
            right.reshape(rows, x.dim(1))));
  }

  private Shares add(Piece piece) {
    pieces.add(piece);
    if (pieces.stream().mapToInt(Piece::size).sum() >= x.size()) {
      settle();
    }
    return this;
  }

  private void settle() {
    for (List<Piece> alike :
        pieces.stream().collect(groupingBy(Piece::kind, LinkedHashMap::new, toList())).values()) {
      if (alike.get(0) instanceof Rows) {
        List<Rows> rows = alike.stream().map(Rows.class::cast).toList();
        add(Sums.matmul(concat(rows, Rows::left).swapped(), concat(rows, Rows::right)));
      } else {
        settleEntries(alike.stream().map(Entries.class::cast).toList());
      }
    }
    pieces.clear();
  }

  private void settleEntries(List<Entries> alike) {
    Plain positions = concat(alike, one -> one.positions.reshape(one.size()));
    Plain updates = concat(alike, one -> one.g.reshape(one.size()));
    boolean areCopied =
        total == null
            && alike.stream().allMatch(Entries::areNeighbours)
            && Arrays.stream(positions.values()).distinct().count() == positions.size();
    if (areCopied) {
      double[] copy = new double[x.size()];
      for (int i = 0; i < updates.size(); i++) {
        copy[(int) positions.at(i)] = updates.at(i);
      }
      total = Plain.of(x.dtype(), x.dims(), i -> copy[i]);
    } else {
      total = Sums.addAt(total == null ? x.filled(0) : total, positions, updates);
    }
  }

  private static <T> Plain concat(List<T> pieces, Function<T, Plain> part) {
    return Plain.concat(pieces.stream().map(part).toList(), 0);
  }
}
