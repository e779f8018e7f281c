package org.isotensor.backend.djl;

import ai.djl.pytorch.engine.PtNDArray;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.isotensor.Shape;
import org.isotensor.spi.AttentionInputs;
import org.isotensor.spi.Heads;
import org.jspecify.annotations.Nullable;

/**
 * A call of attention in the terms of PyTorch's flash kernels.
 *
 * @param views the queries, keys and values; going back, the upstream gradient; then any mask
 * @param isCausal query {@code i} sees the keys up to {@code i}; PyTorch has no other offset
 * @param isFolded the heads that share a key head have become its rows, so no key is repeated
 */
record FlashCall(List<Heads<DjlTensor>> views, boolean isCausal, boolean isFolded) {
  /** Returns null for a call that the kernel cannot make. */
  static @Nullable FlashCall forward(AttentionInputs<DjlTensor> in) {
    if (in.queries().shape().dim(2) > 1 || in.causalOffset() < 0) {
      return of(in, List.of(), false);
    }
    long keyHeads = in.keys().shape().dim(1);
    long seen = in.causalOffset() + 1;
    Heads<DjlTensor> mask = in.mask();
    AttentionInputs<DjlTensor> oneStep =
        new AttentionInputs<>(
            folded(in.queries(), keyHeads),
            shortened(in.keys(), 2, seen),
            shortened(in.values(), 2, seen),
            mask == null ? null : folded(shortened(mask, 3, seen), keyHeads),
            in.scale(),
            in.causalOffset());
    return of(oneStep, List.of(), true);
  }

  /** Returns null for a call that the kernel cannot make. */
  static @Nullable FlashCall backward(AttentionInputs<DjlTensor> in, Heads<DjlTensor> upstream) {
    return of(in, List.of(upstream), false);
  }

  PtNDArray[] sources() {
    return views.stream().map(x -> DjlTensor.input(x.source())).toArray(PtNDArray[]::new);
  }

  /** Returns four lengths, four strides and an offset for each view. */
  long[] layouts() {
    return views.stream().flatMapToLong(FlashCall::layout).toArray();
  }

  private static @Nullable FlashCall of(
      AttentionInputs<DjlTensor> in, List<Heads<DjlTensor>> upstream, boolean isFolded) {
    List<Heads<DjlTensor>> views = new ArrayList<>(List.of(in.queries(), in.keys(), in.values()));
    boolean isCausal = in.causalOffset() < in.keys().shape().dim(2) - 1;
    Heads<DjlTensor> mask = in.mask();
    if (!Script.IS_TESTED
        || (isCausal && in.causalOffset() != 0)
        || in.values().shape().dim(3) != in.keys().shape().dim(3)
        || !views.stream().allMatch(FlashCall::suitsBlas)
        || (mask != null && mask.columnStride() == 0)) {
      return null;
    }
    views.addAll(upstream);
    if (mask != null) {
      views.add(unrepeated(mask));
    }
    return new FlashCall(views, isCausal, isFolded);
  }

  private static boolean suitsBlas(Heads<DjlTensor> x) {
    long size = x.shape().dim(3);
    return (size == 1 || x.columnStride() == 1) && (x.shape().dim(2) == 1 || x.rowStride() >= size);
  }

  /** A BLAS checks even the strides that it never takes. */
  private static LongStream layout(Heads<DjlTensor> x) {
    long[] dims = x.shape().toLongArray();
    return LongStream.concat(
        LongStream.of(dims),
        LongStream.of(
            x.batchStride(),
            x.headStride(),
            dims[2] == 1 ? dims[3] : x.rowStride(),
            dims[3] == 1 ? 1 : x.columnStride(),
            x.offset()));
  }

  private static Heads<DjlTensor> folded(Heads<DjlTensor> x, long keyHeads) {
    long group = x.shape().dim(1) / keyHeads;
    return new Heads<>(
        x.source(),
        Shape.of(x.shape().dim(0), keyHeads, group, x.shape().dim(3)),
        x.offset(),
        x.batchStride(),
        x.headStride() * group,
        x.headStride(),
        x.columnStride());
  }

  private static Heads<DjlTensor> unrepeated(Heads<DjlTensor> x) {
    long[] strides = {x.batchStride(), x.headStride(), x.rowStride()};
    Heads<DjlTensor> once = x;
    for (int axis = 0; axis < strides.length; axis++) {
      once = strides[axis] == 0 ? shortened(once, axis, 1) : once;
    }
    return once;
  }

  private static Heads<DjlTensor> shortened(Heads<DjlTensor> x, int axis, long length) {
    long[] dims = x.shape().toLongArray();
    dims[axis] = length;
    return new Heads<>(
        x.source(),
        Shape.of(dims),
        x.offset(),
        x.batchStride(),
        x.headStride(),
        x.rowStride(),
        x.columnStride());
  }
}
