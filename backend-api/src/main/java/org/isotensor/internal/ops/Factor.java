package org.isotensor.internal.ops;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Labels;
import org.isotensor.internal.shape.Subscripts;

/**
 * An operand of a contraction, or a product of some. It is not empty, and its elements lie in the
 * row-major order of its labels. The tensor has any shape of that size, so there may be more labels
 * than an engine has axes.
 */
record Factor(Subscripts subscripts, Tensor tensor, String labels) {
  /** Returns an operand as a new tensor, with each label once and none that only it has. */
  static Factor of(String op, Subscripts subscripts, int position, Tensor operand) {
    Factor factor =
        new Factor(subscripts, operand.reshape(operand.shape()), subscripts.input(position))
            .withoutRepeats(op)
            .summedOver(subscripts.onlyIn(position));
    return factor.with(factor.tensor, Labels.without(factor.labels, Labels.BROADCAST));
  }

  Factor with(Tensor elements, String order) {
    return new Factor(subscripts, elements, order);
  }

  /** Returns the elements in another order of the labels, as a view if the rank allows. */
  Tensor arranged(String order, long... dims) {
    Factor moved = with(tensor, subscripts.longerThanOne(labels));
    String wanted = subscripts.longerThanOne(order);
    while (!moved.labels.equals(wanted)) {
      moved = moved.towards(wanted);
    }
    return moved.tensor.reshape(dims);
  }

  private Factor withoutRepeats(String op) {
    for (int first = 0; first < labels.length(); first++) {
      char label = labels.charAt(first);
      int second = labels.indexOf(label, first + 1);
      if (second > 0 && !Labels.has(Labels.BROADCAST, label)) {
        return diagonal(op, first, second).withoutRepeats(op);
      }
    }
    return this;
  }

  /** A gather reads only the diagonal, also where other axes lie between the two. */
  private Factor diagonal(String op, int first, int second) {
    int length = (int) size(first, first + 1);
    int between = (int) size(first + 1, second);
    Value x = Value.of(tensor);
    int[] entries = x.core.allocating(op, () -> new int[length * between]);
    Arrays.setAll(entries, i -> i * length + i / between);
    Shape lanes = lanes(first, second + 1);
    Shape taken = Shape.of(lanes.dim(0), entries.length, lanes.dim(2));
    return with(IndexingOps.pick(op, x, lanes, entries, taken), labelsOutside(second, second + 1));
  }

  /** Sums each run of neighbouring labels as one axis, the innermost run first. */
  private Factor summedOver(String summed) {
    Factor rest = this;
    for (int start = labels.length() - 1; start >= 0; start--) {
      int end = Labels.endOfRun(labels, start, summed);
      if (end > start && (start == 0 || !Labels.has(summed, labels.charAt(start - 1)))) {
        Tensor sums = rest.tensor.reshape(rest.lanes(start, end)).sum(1);
        rest = with(sums.cast(tensor.dtype()), rest.labelsOutside(start, end));
      }
    }
    return rest;
  }

  /** Makes one transposition, which gives the wanted order unless that takes too many axes. */
  private Factor towards(String wanted) {
    int maxRank = tensor.backend().maxRank();
    List<String> groups = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= wanted.length(); end++) {
      // Merging needlessly would copy a view whose axes do not lie evenly.
      if (end == wanted.length()
          || wanted.length() <= maxRank
          || !labels.contains(wanted.substring(end - 1, end + 1))) {
        groups.add(wanted.substring(start, end));
        start = end;
      }
    }
    if (groups.size() <= maxRank) {
      return transposed(groups);
    }
    // Every engine has the four axes that it takes to move one group into its place.
    String placed = labels.startsWith(groups.get(0)) ? groups.get(0) : "";
    String next = groups.get(placed.isEmpty() ? 0 : 1);
    int from = labels.indexOf(next);
    String skipped = labels.substring(placed.length(), from);
    List<String> step =
        new ArrayList<>(List.of(placed, next, skipped, labels.substring(from + next.length())));
    step.removeIf(String::isEmpty);
    return transposed(step);
  }

  /** Puts groups of neighbouring labels, each as one axis, into this order. */
  private Factor transposed(List<String> groups) {
    List<String> present = new ArrayList<>(groups);
    present.sort(Comparator.comparingInt(labels::indexOf));
    long[] dims = new long[groups.size()];
    int[] order = new int[groups.size()];
    Arrays.setAll(dims, axis -> subscripts.size(present.get(axis)));
    Arrays.setAll(order, axis -> present.indexOf(groups.get(axis)));
    return with(tensor.reshape(dims).transpose(order), String.join("", groups));
  }

  /** Returns the shape as {@code [outer, n, inner]}, with these labels merged into {@code n}. */
  private Shape lanes(int start, int end) {
    return Shape.of(size(0, start), size(start, end), size(end, labels.length()));
  }

  private long size(int start, int end) {
    return subscripts.size(labels.substring(start, end));
  }

  private String labelsOutside(int start, int end) {
    return labels.substring(0, start) + labels.substring(end);
  }
}
