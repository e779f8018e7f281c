package org.isotensor.backend.tensorflow;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.isotensor.DType;

/**
 * Chooses the calls that go to oneDNN. It compiles a kernel for each distinct shape, and the last
 * 1,024 stay in memory even after the context closes. So only the first shapes of each op go there,
 * which covers a model of fixed shapes. A shape never changes its route, and so its rounding.
 */
final class OneDnnShapes {
  /** The kernels belong to the process, so its backends share one allowance. */
  static final OneDnnShapes PROCESS = new OneDnnShapes(64);

  private final int shapesPerOp;
  private final Map<String, Set<List<Object>>> admitted = new ConcurrentHashMap<>();

  OneDnnShapes(int shapesPerOp) {
    this.shapesPerOp = shapesPerOp;
  }

  /** Tells whether a call may use an op that oneDNN takes over, which it does for float32 only. */
  boolean admit(String op, DType dtype, Object... geometry) {
    if (dtype != DType.FLOAT32 || Internals.ONE_DNN_IS_OFF) {
      return true;
    }
    List<Object> shape = List.of(geometry);
    Set<List<Object>> shapes = admitted.computeIfAbsent(op, name -> ConcurrentHashMap.newKeySet());
    return shapes.contains(shape) || add(shapes, shape);
  }

  private synchronized boolean add(Set<List<Object>> shapes, List<Object> shape) {
    if (shapes.size() < shapesPerOp) {
      shapes.add(shape);
    }
    return shapes.contains(shape);
  }
}
