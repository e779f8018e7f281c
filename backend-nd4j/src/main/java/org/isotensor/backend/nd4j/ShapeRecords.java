package org.isotensor.backend.nd4j;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Rations the kernels that keep a record of each distinct shape until the process ends. Each gets
 * the first shapes that it meets, which covers a model of fixed shapes. Later shapes take a slower
 * route through loops that keep nothing.
 */
final class ShapeRecords {
  /** The records belong to the process, so its backends share one allowance. */
  static final ShapeRecords PROCESS = new ShapeRecords(2 << 20);

  /** About what ND4J keeps for the shapes of one call. */
  private static final long RECORD_BYTES = 1 << 10;

  private final int bytesPerKernel;
  private final Map<String, Allowance> allowances = new ConcurrentHashMap<>();

  ShapeRecords(int bytesPerKernel) {
    this.bytesPerKernel = bytesPerKernel;
  }

  /** Tells whether a kernel may see these views. */
  boolean admit(String kernel, View... views) {
    return admit(kernel, 0, views);
  }

  /** The same for a kernel that also keeps a table. */
  boolean admit(String kernel, long tableBytes, View... views) {
    long layout = fingerprint(views);
    Allowance allowance = allowances.computeIfAbsent(kernel, name -> new Allowance());
    return allowance.layouts.contains(layout) || allowance.add(layout, RECORD_BYTES + tableBytes);
  }

  /** A collision costs only one record too many. */
  private static long fingerprint(View... views) {
    long hash = 0;
    for (View view : views) {
      hash = mix(hash, view.dtype.hashCode());
      for (int axis = 0; axis < view.dims.length; axis++) {
        hash = mix(mix(hash, view.dims[axis]), view.strides[axis]);
      }
    }
    return hash;
  }

  private static long mix(long hash, long value) {
    return (hash + value) * 0x9E3779B97F4A7C15L;
  }

  private final class Allowance {
    final Set<Long> layouts = ConcurrentHashMap.newKeySet();
    private long spent;

    synchronized boolean add(long layout, long bytes) {
      if (spent + bytes <= bytesPerKernel && layouts.add(layout)) {
        spent += bytes;
      }
      return layouts.contains(layout);
    }
  }
}
