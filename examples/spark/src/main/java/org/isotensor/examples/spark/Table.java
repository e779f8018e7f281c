package org.isotensor.examples.spark;

import java.io.Serializable;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.init.Initializer;
import org.isotensor.random.Seed;

/**
 * The recipe for an embedding table. It is small, so it travels to the executors in place of data.
 */
record Table(String path, long rows, long width, Initializer initializer, Seed root)
    implements Serializable {

  /** Returns the rows of one of {@code count} parts, whose lengths differ by at most one. */
  Region part(int index, int count) {
    long start = rows / count * index + Math.min(index, rows % count);
    long length = rows / count + (index < rows % count ? 1 : 0);
    return Region.of(new long[] {start, 0}, new long[] {length, width});
  }

  /** Returns a block of what a variable store with this root seed has under this path. */
  Tensor create(Backend k, Region region) {
    return initializer.create(k, Shape.of(rows, width), DType.FLOAT32, root.fold(path), region);
  }
}
