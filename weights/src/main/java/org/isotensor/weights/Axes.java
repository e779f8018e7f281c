package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.Messages;

/** How an {@link Importer} reorders a tensor's axes. A negative axis counts from the end. */
public final class Axes {
  private static final Axes UNCHANGED = new Axes(false, new int[0]);

  private final boolean isPermutation;

  /** The permutation, or the two axes of each swap in turn. */
  private final int[] axes;

  private Axes(boolean isPermutation, int[] axes) {
    this.isPermutation = isPermutation;
    this.axes = axes;
  }

  /** Keeps the file's order. */
  public static Axes unchanged() {
    return UNCHANGED;
  }

  /** As {@link Tensor#transpose(int...)}: {@code permutation(3, 2, 0, 1)} turns HWIO into OIHW. */
  public static Axes permutation(int... axes) {
    return new Axes(true, requireNonNull(axes, "permutation: axes is null").clone());
  }

  /** Swaps each pair of axes in turn: {@code swaps(new int[] {0, 3}, new int[] {1, 2})}. */
  public static Axes swaps(int[]... pairs) {
    for (int[] pair : requireNonNull(pairs, "swaps: pairs is null")) {
      if (requireNonNull(pair, "swaps: a pair is null").length != 2) {
        throw new IllegalArgumentException(
            "swaps: a pair is " + Arrays.toString(pair) + ", expected two axes");
      }
    }
    return new Axes(false, Stream.of(pairs).flatMapToInt(IntStream::of).toArray());
  }

  @Override
  public String toString() {
    if (isPermutation) {
      return "the permutation " + Arrays.toString(axes);
    }
    return axes.length == 0
        ? "unchanged axes"
        : "the swaps "
            + IntStream.range(0, axes.length / 2)
                .mapToObj(i -> List.of(axes[2 * i], axes[2 * i + 1]))
                .toList();
  }

  /** Returns the permutation that this means for a tensor. */
  List<Integer> resolve(WeightsEntry entry) {
    int rank = entry.shape().rank();
    List<Integer> given =
        IntStream.of(axes).mapToObj(axis -> axis < 0 ? axis + rank : axis).toList();
    List<Integer> order = new ArrayList<>(IntStream.range(0, rank).boxed().toList());
    if (!order.containsAll(given)
        || (isPermutation && !given.stream().sorted().toList().equals(order))) {
      throw new IllegalArgumentException(
          "import: "
              + this
              + " cannot apply to "
              + Messages.quote(entry.name())
              + " of shape "
              + entry.shape()
              + ", expected "
              + (isPermutation ? "each axis once" : "axes that it has"));
    }
    if (isPermutation) {
      return given;
    }
    for (int i = 0; i < given.size(); i += 2) {
      Collections.swap(order, given.get(i), given.get(i + 1));
    }
    return order;
  }
}
