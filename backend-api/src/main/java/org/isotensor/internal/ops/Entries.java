package org.isotensor.internal.ops;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.OwnGradient;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Part;
import org.isotensor.internal.runtime.Value;
import org.jspecify.annotations.Nullable;

/** The entries that a slice or a gather took from axis 1 of its input, seen as {@link #lanes}. */
sealed interface Entries extends Part {
  /** Those from {@code start} on, by a positive step. */
  record Spaced(Shape lanes, long start, long step, int count) implements Entries {
    @Override
    public int entry(int index) {
      return (int) (start + index * step);
    }
  }

  /** Any at all, in any order, and any number of times. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  record Listed(Shape lanes, int[] entries) implements Entries {
    @Override
    public int count() {
      return entries.length;
    }

    @Override
    public int entry(int index) {
      return entries[index];
    }
  }

  /** Returns the input's shape as {@code [outer, n, inner]}. */
  Shape lanes();

  int count();

  int entry(int index);

  @Override
  default Object kind() {
    return lanes();
  }

  @Override
  default Tensor addAll(@Nullable Tensor dense, List<Piece> pieces) {
    Core core = Value.of(pieces.get(0).gradient()).core;
    List<Piece> inOrder =
        pieces.stream().sorted(Comparator.comparingInt(piece -> of(piece).entry(0))).toList();
    boolean areFew =
        Scatter.isSparse(lanes(), pieces.stream().mapToLong(piece -> of(piece).count()).sum());
    if (areSeparateRuns(inOrder) && (dense == null || !areFew)) {
      // Adding −0 changes nothing, not even a −0. So the gaps keep their bits on either route.
      return dense == null
          ? withGaps(core, inOrder, 0)
          : dense.reshape(lanes()).add(withGaps(core, inOrder, -0.0));
    }
    int[] entries =
        core.allocating(
            "gradient",
            () ->
                pieces.stream()
                    .map(Entries::of)
                    .flatMapToInt(part -> IntStream.range(0, part.count()).map(part::entry))
                    .toArray());
    Tensor updates = JoinOps.concat(core, pieces.stream().map(this::block).toList(), 1);
    Tensor onto = dense == null ? filled(0, updates, lanes().dim(1)) : dense;
    Scatter scatter = new Scatter(lanes(), entries, Value.of(updates));
    Tensor inPlace = areFew ? OwnGradient.addTo("gradient", onto, updates, scatter::inPlace) : null;
    return inPlace == null ? scatter.copyOf(onto) : inPlace;
  }

  /** Such pieces need only be copied, as after a split. */
  private static boolean areSeparateRuns(List<Piece> inOrder) {
    long end = 0;
    for (Piece piece : inOrder) {
      if (!(piece.part() instanceof Spaced run) || run.step() != 1 || run.start() < end) {
        return false;
      }
      end = run.start() + run.count();
    }
    return true;
  }

  private Tensor withGaps(Core core, List<Piece> inOrder, double gap) {
    List<Tensor> blocks = new ArrayList<>();
    long end = 0;
    for (Piece piece : inOrder) {
      long start = of(piece).entry(0);
      if (start > end) {
        blocks.add(filled(gap, piece.gradient(), start - end));
      }
      blocks.add(block(piece));
      end = start + of(piece).count();
    }
    blocks.add(filled(gap, blocks.get(0), lanes().dim(1) - end));
    return JoinOps.concat(core, blocks, 1);
  }

  private Tensor block(Piece piece) {
    return piece.gradient().reshape(lanes().dim(0), of(piece).count(), lanes().dim(2));
  }

  private Tensor filled(double value, Tensor like, long count) {
    return like.backend()
        .constant(value, Shape.of(lanes().dim(0), count, lanes().dim(2)), like.dtype());
  }

  private static Entries of(Piece piece) {
    return (Entries) piece.part();
  }
}
