package org.isotensor.internal.generator;

import org.isotensor.Region;
import org.isotensor.Shape;

/** A region that is not empty, seen as equally long runs of consecutive elements of the whole. */
final class Runs {
  private final long[] sizes;
  private final long[] strides;
  private final long origin;

  /** The axis on which runs lie; the region is whole on all later ones. */
  private final int runAxis;

  private final long length;
  private final long count;

  Runs(Shape whole, Region region) {
    sizes = region.shape().toLongArray();
    strides = new long[sizes.length];
    long stride = 1;
    long first = 0;
    long run = 1;
    int outermost = sizes.length;
    for (int axis = sizes.length - 1; axis >= 0; axis--) {
      if (run == stride) {
        run *= sizes[axis];
        outermost = axis;
      }
      strides[axis] = stride;
      first += region.start(axis) * stride;
      stride *= whole.dim(axis);
    }
    origin = first;
    runAxis = outermost;
    length = run;
    count = region.shape().size() / run;
  }

  long length() {
    return length;
  }

  long count() {
    return count;
  }

  /** Returns the index in the whole of the region's element at a row-major offset. */
  long index(long offset) {
    return count == 1 ? origin + offset : start(offset / length) + offset % length;
  }

  /** Returns the index in the whole of a run's first element. */
  long start(long run) {
    long index = origin;
    long rest = run;
    for (int axis = runAxis - 1; axis > 0; axis--) {
      index += rest % sizes[axis] * strides[axis];
      rest /= sizes[axis];
    }
    return runAxis > 0 ? index + rest * strides[0] : index;
  }
}
