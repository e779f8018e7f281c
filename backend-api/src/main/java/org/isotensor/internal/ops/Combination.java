package org.isotensor.internal.ops;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.ScatterMode;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Step;
import org.isotensor.internal.runtime.Value;

/**
 * Combines a tensor with updates in the shape of its targets, and states the derivatives. Only
 * adding has a kernel in the SPI; the host does the rest, since no engine promises an order.
 */
record Combination(Targets targets) {
  Value of(ScatterMode mode, Tensor receiver, Tensor given) {
    Value x = Value.of(receiver);
    Value updates = Value.of(given);
    if (updates.shape().size() == 0) {
      return x.view(targets.op(), x.shape()).flatIn(updates);
    }
    return switch (mode) {
      case ADD -> IndexingOps.scatter(x, targets.lanes(), targets.entries(), updates);
      case REPLACE ->
          onHost(mode, x, updates)
              .derive(x, this::erased)
              .derive(updates, g -> overwritten(g).erased(targets.in(g)));
      case MULTIPLY ->
          onHost(mode, x, updates)
              .derive(x, updates, (g, factors) -> of(mode, g, factors))
              .derive(
                  updates,
                  x,
                  updates,
                  (g, first, factors) ->
                      OtherFactors.times(targets.in(g).mul(targets.in(first)), factors, targets));
      case MAX, MIN -> sharingAmongTies(onHost(mode, x, updates), x, updates);
    };
  }

  private Value onHost(ScatterMode mode, Value x, Value updates) {
    return Launch.like(x, targets.op(), x.shape(), targets.lanes())
        .offeredIf(false)
        .run(
            x,
            targets.lanes(),
            updates,
            targets.gatheredLanes(),
            (kernels, base, with) -> x.core.host.scatter(mode, base, targets.entries(), with));
  }

  /** Replacing, unlike a product with a mask, gives 0 for an infinite gradient too. */
  private Tensor erased(Tensor g) {
    return of(ScatterMode.REPLACE, g, g.backend().constant(0, targets.shape(), g.dtype()));
  }

  /** Returns the updates that a later one replaces, as targets in their gradient. */
  private Combination overwritten(Tensor g) {
    int[] entries = targets.entries();
    int[] lost = Value.of(g).core.allocating(targets.op(), () -> repeatedLater(entries));
    return new Combination(targets.amongGathered(lost));
  }

  private static int[] repeatedLater(int[] entries) {
    BitSet later = new BitSet();
    IntStream.Builder repeated = IntStream.builder();
    for (int i = entries.length - 1; i >= 0; i--) {
      if (later.get(entries[i])) {
        repeated.add(i);
      }
      later.set(entries[i]);
    }
    return repeated.build().toArray();
  }

  /** Both derivatives need the count of ties, so they are one step. */
  private Value sharingAmongTies(Value y, Value x, Value updates) {
    if (x.core.recorders.areListening()) {
      Step step = new Step(List.of(x, updates), List.of(y), List.of(x, updates, y), this::shares);
      x.core.recorders.tell(recorder -> recorder.record(step));
    }
    return y;
  }

  private List<Tensor> shares(List<Tensor> gradients, List<Tensor> saved, List<Integer> needed) {
    Tensor y = saved.get(2);
    Tensor kept = isChosen(saved.get(0), y);
    Tensor taken = isChosen(saved.get(1), targets.in(y));
    // As integers, since adding ones in float32 stalls at 2^24.
    DType counts = Value.of(y).core.holds(DType.INT32) ? DType.INT32 : DType.INT64;
    Tensor ties = of(ScatterMode.ADD, kept.cast(counts), taken.cast(counts));
    Tensor share = gradients.get(0).div(ties.cast(y.dtype()));
    return needed.stream()
        .map(input -> input == 0 ? kept.where(share, 0) : taken.where(targets.in(share), 0))
        .toList();
  }

  /** If there is a NaN, that is the extreme, and equals nothing. */
  private static Tensor isChosen(Tensor rival, Tensor extreme) {
    return rival.eq(extreme).or(rival.ne(rival));
  }
}
