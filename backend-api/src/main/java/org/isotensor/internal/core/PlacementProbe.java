package org.isotensor.internal.core;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.isotensor.DType;
import org.isotensor.Placement;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.jspecify.annotations.Nullable;

/** Finds where each operation runs by offering it to the engine, on small operands. */
final class PlacementProbe {
  private static final String OP = "placements";
  private static final Shape LANES = Shape.of(2, 2, 2);
  private static final Shape IMAGES = Shape.of(2, 2, 2, 2);
  private static final Window WINDOW = Window.of(2, 2);

  private final Core core;
  private final Engine<Object> engine;
  private final Pins pins;
  private final Map<String, Map<DType, Placement>> found = new TreeMap<>();

  private PlacementProbe(Core core, Pins pins) {
    this.core = core;
    this.engine = core.engine;
    this.pins = pins;
  }

  static Map<String, Map<DType, Placement>> run(Core core) {
    try (CoreScope scope = new CoreScope(core);
        Pins pins = new Pins(core, OP)) {
      PlacementProbe probe = new PlacementProbe(core, pins);
      for (DType dtype : core.capabilities.dtypes()) {
        probe.elementwise(dtype);
        probe.movement(dtype);
        if (dtype != DType.BOOL) {
          probe.numeric(dtype);
        }
        if (dtype.isFloat()) {
          probe.network(dtype);
        }
      }
      probe.found.replaceAll((op, byDType) -> Collections.unmodifiableMap(byDType));
      return Collections.unmodifiableMap(probe.found);
    }
  }

  private void elementwise(DType dtype) {
    Operand<Object> x = ones(dtype, LANES);
    primitive("constant", dtype, engine.constant(dtype, LANES, Constants.element(OP, 1L, dtype)));
    for (UnaryOp op : UnaryOp.values()) {
      if (UnaryOps.kernelTakes(op, dtype)) {
        primitive(OpNames.of(op), dtype, engine.unary(op, x));
      }
    }
    for (BinaryOp op : BinaryOp.values()) {
      if (BinaryOps.kernelTakes(op, dtype)) {
        primitive(OpNames.of(op), dtype, engine.binary(op, x, x, LANES));
      }
    }
    for (DType target : core.capabilities.dtypes()) {
      if (target != dtype) {
        primitive("cast", dtype, engine.cast(x, target));
      }
    }
    if (holds(DType.BOOL)) {
      primitive("where", dtype, engine.where(ones(DType.BOOL, LANES), x, x, LANES));
      for (Comparison test : Comparison.values()) {
        if (BinaryOps.kernelTakes(test, dtype)) {
          primitive(OpNames.of(test), dtype, engine.compare(test, x, x, LANES));
        }
      }
    }
  }

  private void movement(DType dtype) {
    Operand<Object> x = ones(dtype, LANES);
    Operand<Object> matrix = ones(dtype, Shape.of(2, 2));
    primitive("transpose", dtype, engine.transpose(x, new int[] {2, 1, 0}, LANES));
    primitive("broadcast", dtype, engine.broadcast(ones(dtype, Shape.of(2, 1, 2)), LANES));
    primitive("slice", dtype, engine.slice(x, 1, 1, Shape.of(2, 1, 2)));
    primitive("flip", dtype, engine.flip(x));
    primitive("concat", dtype, engine.concat(List.of(matrix, matrix), Shape.of(2, 4)));
    primitive("gather", dtype, engine.gather(x, new int[] {1, 0}, LANES));
  }

  private void numeric(DType dtype) {
    Operand<Object> x = ones(dtype, LANES);
    if (ReductionOps.kernelSums(dtype)) {
      primitive("sum", dtype, engine.sum(x));
      primitive("cumsum", dtype, engine.cumsum(x));
    }
    for (Extreme which : Extreme.values()) {
      primitive(OpNames.of(which), dtype, engine.extreme(which, x));
      if (holds(DType.INT64)) {
        primitive("arg" + OpNames.of(which), dtype, engine.argExtreme(which, x));
      }
    }
    if (holds(DType.INT64)) {
      primitive("argsort", dtype, engine.argsort(x, false));
    }
    primitive("matmul", dtype, engine.matmul(x, x, LANES));
    primitive("scatterAdd", dtype, engine.scatterAdd(x, new int[] {1, 0}, x));
  }

  private void network(DType dtype) {
    Operand<Object> x = ones(dtype, LANES);
    Operand<Object> images = ones(dtype, IMAGES);
    Shape columns = Shape.of(2, 8, 1);
    Shape pooled = Shape.of(2, 2, 1, 1);
    primitive("im2col", dtype, engine.im2col(images, WINDOW, columns));
    primitive("col2im", dtype, engine.col2im(ones(dtype, columns), WINDOW, IMAGES));
    note(
        "transposedMatmul",
        dtype,
        engine.transposedMatmul(x, x, /* left= */ true, LANES),
        Placement.COMPOSED);
    note("softmax", dtype, engine.softmax(x), Placement.COMPOSED);
    note("logSoftmax", dtype, engine.logSoftmax(x), Placement.COMPOSED);
    note("conv2d", dtype, engine.conv2d(images, images, WINDOW, pooled), Placement.COMPOSED);
    note("maxPool2d", dtype, engine.maxPool2d(images, WINDOW, pooled), Placement.COMPOSED);
    note("avgPool2d", dtype, engine.avgPool2d(images, WINDOW, pooled), Placement.COMPOSED);
  }

  private void primitive(String op, DType dtype, @Nullable Object result) {
    note(op, dtype, result, Placement.HOST);
  }

  /** An operation that is probed several times is in the engine only if it always is. */
  private void note(String op, DType dtype, @Nullable Object result, Placement otherwise) {
    Map<DType, Placement> byDType = found.computeIfAbsent(op, unused -> new EnumMap<>(DType.class));
    if (result == null) {
      byDType.put(dtype, otherwise);
    } else {
      engine.release(result);
      byDType.putIfAbsent(dtype, Placement.ENGINE);
    }
  }

  private boolean holds(DType dtype) {
    return core.capabilities.dtypes().contains(dtype);
  }

  private Operand<Object> ones(DType dtype, Shape shape) {
    return pins.operand(Constants.constant(core, OP, 1L, dtype, shape), shape);
  }
}
