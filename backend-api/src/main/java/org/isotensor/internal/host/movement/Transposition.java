package org.isotensor.internal.host.movement;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.parallel.Workers;

/**
 * Permutes axes a box at a time. A box spans the innermost axes of both the source and the target,
 * so that each is touched only in long runs, and the scattered reads hit a scratch array in cache.
 */
public final class Transposition {
  // The shortest runs of a box. Those in the heap keep a box of floats in the second-level cache.
  private static final int HEAP_READ = 256;
  private static final int HEAP_RUN = 512;
  private static final int ENGINE_RUN = 1024;
  private static final int SHORT_ROW = 12;
  private static final int LEAST_VOLUME = 1 << 14;

  /** Keeps runs whose length is a power of two from competing for the same cache sets. */
  private static final int PADDING = 16;

  private final Elements source;
  private final Elements target;
  private final int[] dims;
  private final Side from;
  private final Side to;
  private final int[] box;
  private final int[] scratchStrides;
  private final int scratchSize;

  /** One end of the copy: its axes from the innermost out, split into a run's and the others. */
  @SuppressWarnings("ArrayRecordComponent") // Private, and never compared or changed.
  private record Side(int[] strides, int[] runAxes, int[] otherAxes) {}

  private Transposition(Elements source, int[] dims, int[] sourceStrides, Elements target) {
    this.source = source;
    this.target = target;
    this.dims = dims;
    this.box = new int[dims.length];
    Arrays.fill(box, 1);
    int engineRead = target.isInEngine() ? HEAP_RUN : ENGINE_RUN;
    this.from = side(sourceStrides, source.isInEngine() ? engineRead : HEAP_READ);
    this.to = side(Strided.rowMajorStrides(dims), target.isInEngine() ? ENGINE_RUN : HEAP_RUN);
    for (int axis : to.otherAxes) {
      int volume = Arrays.stream(box).reduce(1, Math::multiplyExact);
      box[axis] = Math.min(dims[axis], box[axis] * Elements.ceilDiv(LEAST_VOLUME, volume));
    }
    this.scratchStrides = new int[dims.length];
    this.scratchSize = layOut(from.otherAxes, layOut(from.runAxes, 1) + PADDING);
  }

  /** Makes axis {@code i} of the target the axis {@code permutation[i]} of the source. */
  public static void apply(
      Workers workers, Elements source, int[] sourceDims, int[] permutation, Elements target) {
    int[] sourceStrides = Strided.rowMajorStrides(sourceDims);
    int[] dims = new int[permutation.length];
    int[] strides = new int[permutation.length];
    for (int axis = 0; axis < dims.length; axis++) {
      dims[axis] = sourceDims[permutation[axis]];
      strides[axis] = sourceStrides[permutation[axis]];
    }
    Strided view = Strided.of(source, 0, dims, strides);
    if (needsBoxes(source, view)) {
      new Transposition(source, view.dims(), view.strides(), target).run(workers);
    } else {
      view.copyTo(workers, target);
    }
  }

  /** Boxes do not pay for a small tensor, or if the target's rows are compact in the source. */
  private static boolean needsBoxes(Elements source, Strided view) {
    int last = view.dims().length - 1;
    int row = view.dims()[last];
    int stride = view.strides()[last];
    if (view.size() <= Elements.TILE) {
      return false;
    } else if (source.array() == null) {
      return stride > 1 || row < Cursor.BLOCK;
    }
    return row < SHORT_ROW || (stride > 1 && (long) stride * row > LEAST_VOLUME);
  }

  /** Widens the box along a side's innermost axes until they make a run of the given length. */
  private Side side(int[] strides, int wantedRun) {
    int[] order =
        IntStream.range(0, dims.length)
            .boxed()
            .sorted(Comparator.comparingInt(axis -> strides[axis]))
            .mapToInt(Integer::intValue)
            .toArray();
    int used = 0;
    for (int run = 1; run < wantedRun && used < order.length; used++) {
      int axis = order[used];
      box[axis] = Math.max(box[axis], Math.min(dims[axis], Elements.ceilDiv(wantedRun, run)));
      run *= box[axis];
    }
    return new Side(
        strides, Arrays.copyOf(order, used), Arrays.copyOfRange(order, used, order.length));
  }

  private int layOut(int[] axes, int firstStride) {
    int stride = firstStride;
    for (int axis : axes) {
      scratchStrides[axis] = stride;
      stride *= box[axis];
    }
    return stride;
  }

  private void run(Workers workers) {
    int boxes = 1;
    int volume = 1;
    for (int axis = 0; axis < dims.length; axis++) {
      boxes *= Elements.ceilDiv(dims[axis], box[axis]);
      volume *= box[axis];
    }
    int stagedSize = count(to.runAxes, box);
    workers.forEach(
        boxes,
        Elements.grain(volume),
        (start, end) -> {
          Object scratch = Scratch.take(source.dtype(), scratchSize);
          Object staged = Scratch.take(source.dtype(), stagedSize);
          for (int index = (int) start; index < end; index++) {
            copyBox(index, scratch, staged);
          }
          Scratch.give(source.dtype(), staged);
          Scratch.give(source.dtype(), scratch);
        });
  }

  private void copyBox(int index, Object scratch, Object staged) {
    int[] extent = new int[dims.length];
    int sourceOrigin = 0;
    int targetOrigin = 0;
    for (int axis = dims.length - 1, rest = index; axis >= 0; axis--) {
      int boxes = Elements.ceilDiv(dims[axis], box[axis]);
      int corner = rest % boxes * box[axis];
      rest /= boxes;
      extent[axis] = Math.min(box[axis], dims[axis] - corner);
      sourceOrigin += corner * from.strides[axis];
      targetOrigin += corner * to.strides[axis];
    }
    load(sourceOrigin, extent, scratch);
    store(scratch, extent, targetOrigin, staged);
  }

  private void load(int origin, int[] extent, Object scratch) {
    int run = count(from.runAxes, extent);
    int[] inSource = offsets(from.otherAxes, extent, from.strides);
    int[] inScratch = offsets(from.otherAxes, extent, scratchStrides);
    for (int row = 0; row < inSource.length; row++) {
      source.read(origin + inSource[row], scratch, inScratch[row], run);
    }
  }

  private void store(Object scratch, int[] extent, int origin, Object staged) {
    int[] run = offsets(to.runAxes, extent, scratchStrides);
    int[] inScratch = offsets(to.otherAxes, extent, scratchStrides);
    int[] inTarget = offsets(to.otherAxes, extent, to.strides);
    int innermost = to.runAxes[0];
    int unbroken = scratchStrides[innermost] == 1 ? extent[innermost] : 1;
    Object array = target.array();
    for (int row = 0; row < inTarget.length; row++) {
      if (array != null) {
        collect(scratch, inScratch[row], run, unbroken, array, origin + inTarget[row]);
      } else {
        collect(scratch, inScratch[row], run, unbroken, staged, 0);
        target.write(origin + inTarget[row], staged, 0, run.length);
      }
    }
  }

  /** Gathers a run of the target, whose offsets are consecutive in groups of {@code unbroken}. */
  private static void collect(
      Object scratch, int base, int[] run, int unbroken, Object to, int at) {
    if (unbroken < SHORT_ROW) {
      PrimitiveArrays.pick(scratch, base, run, 0, to, at, run.length);
    } else {
      for (int i = 0; i < run.length; i += unbroken) {
        PrimitiveArrays.copy(scratch, base + run[i], to, at + i, unbroken);
      }
    }
  }

  private static int count(int[] axes, int[] extent) {
    int count = 1;
    for (int axis : axes) {
      count *= extent[axis];
    }
    return count;
  }

  /** Lists the offset of every index of some axes of a box; the first axis varies fastest. */
  private static int[] offsets(int[] axes, int[] extent, int[] strides) {
    int[] offsets = new int[count(axes, extent)];
    int known = 1;
    for (int axis : axes) {
      for (int i = known; i < known * extent[axis]; i++) {
        offsets[i] = offsets[i - known] + strides[axis];
      }
      known *= extent[axis];
    }
    return offsets;
  }
}
