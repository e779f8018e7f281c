package org.isotensor.internal.host.attention;

import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.Heads;

/** A tensor of {@code [batch, heads, length, size]}, which lies among other elements. */
public final class HeadElements {
  private final Elements elements;
  private final int origin;
  private final int[] dims;
  private final int[] strides;

  private HeadElements(Elements elements, int origin, int[] dims, int[] strides) {
    this.elements = elements;
    this.origin = origin;
    this.dims = dims;
    this.strides = strides;
  }

  public static HeadElements of(Elements source, Heads<?> heads) {
    int[] strides = {
      (int) heads.batchStride(),
      (int) heads.headStride(),
      (int) heads.rowStride(),
      (int) heads.columnStride()
    };
    return new HeadElements(source, (int) heads.offset(), heads.shape().toIntArray(), strides);
  }

  public static HeadElements of(Elements source, Strides view) {
    return new HeadElements(source, view.origin(), view.dims(), view.strides());
  }

  /** Sees elements that are stored as {@code [batch, length, heads, size]}. */
  public static HeadElements byPosition(Elements source, Shape stored) {
    return of(source, Strides.rowMajor(stored).permute(new int[] {0, 2, 1, 3}));
  }

  Elements elements() {
    return elements;
  }

  int batch() {
    return dims[0];
  }

  int heads() {
    return dims[1];
  }

  int length() {
    return dims[2];
  }

  int size() {
    return dims[3];
  }

  /** Cuts each batch entry's heads into equal groups, and returns one of all entries' groups. */
  Rows group(int index, int groupsPerEntry) {
    int heads = heads() / groupsPerEntry;
    int start =
        origin + index / groupsPerEntry * strides[0] + index % groupsPerEntry * heads * strides[1];
    return new Rows(elements, start, length(), heads, size(), strides[2], strides[1], strides[3]);
  }
}
