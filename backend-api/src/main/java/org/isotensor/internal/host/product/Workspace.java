package org.isotensor.internal.host.product;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.jspecify.annotations.Nullable;

/** One thread's working arrays, which it keeps from product to product until a collection. */
public final class Workspace {
  private static final ThreadLocal<Reference<Workspace>> KEPT = new ThreadLocal<>();
  private static final int CACHE_LINE = 16;
  private static final int ARRAY_HEADER = 16;

  final DType dtype;
  final Slot staging;
  final Slot factors;
  final Slot lanes;
  final Slot totals;
  final Slot chains;
  final Slot band;
  final Slot words = new Slot(DType.BFLOAT16);
  final Rack rows = new Rack();
  final Rack panels = new Rack();
  private final Rack vectors = new Rack();
  private final Map<DType, Slot> others = new EnumMap<>(DType.class);

  private Workspace(DType dtype) {
    this.dtype = dtype;
    staging = new Slot(dtype);
    factors = new Slot(dtype);
    lanes = new Slot(dtype);
    totals = new Slot(dtype);
    chains = new Slot(dtype);
    band = new Slot(dtype);
  }

  static Workspace of(DType dtype) {
    Reference<Workspace> kept = KEPT.get();
    Workspace space = kept == null ? null : kept.get();
    if (space == null || space.dtype != dtype) {
      space = new Workspace(dtype);
      KEPT.set(new WeakReference<>(space));
    }
    return space;
  }

  /**
   * Returns at least so many arrays of at least that length, which are the caller's until its
   * thread asks again.
   */
  public static Object[] vectors(DType dtype, int count, int length) {
    return of(dtype).vectors.take(count, length);
  }

  /** Returns the one slot for elements of another dtype. */
  Slot slotOf(DType other) {
    return others.computeIfAbsent(other, Slot::new);
  }

  /** Pads rows, so that a length that is a power of two does not crowd them into one cache set. */
  static int pitch(int columns) {
    return columns % (4 * CACHE_LINE) == 0 ? columns + CACHE_LINE : columns;
  }

  /** Arrays of one length, which grow in number and length as needed. */
  final class Rack {
    private Object[] arrays = {};
    private int length;

    /** Returns at least so many arrays of at least that length, with any contents. */
    Object[] take(int count, int leastLength) {
      if (count > arrays.length || leastLength > length) {
        // Arrays that fill whole cache lines and are made together tend to be aligned alike.
        int header = ARRAY_HEADER / dtype.byteSize();
        int lines = Elements.ceilDiv(leastLength + header, CACHE_LINE);
        length = Math.max(length, lines * CACHE_LINE - header);
        arrays = new Object[Math.max(count, arrays.length)];
        Arrays.setAll(arrays, i -> PrimitiveArrays.allocate(dtype, length));
      }
      return arrays;
    }
  }

  /** An array that grows as needed. */
  static final class Slot {
    private final DType dtype;
    private @Nullable Elements elements;

    private Slot(DType dtype) {
      this.dtype = dtype;
    }

    /** Returns a matrix with dense rows and any contents. */
    Sheet sheet(int height, int width, int pitch) {
      if (elements == null || elements.size() < height * pitch) {
        elements = Elements.of(dtype, PrimitiveArrays.allocate(dtype, height * pitch));
      }
      return new Sheet(elements, 0, height, width, pitch, 1);
    }
  }
}
