package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.ANY;
import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import java.util.List;
import java.util.function.Function;
import org.isotensor.ScatterMode;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;

/**
 * The operations that find their {@link Targets}, and gather those or make a {@link Combination}.
 */
public interface ScatterOps extends Tensor {
  @Override
  default Tensor scatter(Tensor indices, Tensor updates, int axis, ScatterMode mode) {
    String op = "scatter";
    Value x = receiver(op, mode);
    return combine(Targets.alongAxis(op, x, indices, axis), x, updates, mode);
  }

  @Override
  default Tensor gatherAt(List<Tensor> indices, int axis) {
    String op = "gatherAt";
    Value x = Value.open(op, this);
    return Targets.at(op, x, indices, axis).in(x);
  }

  @Override
  default Tensor scatterAt(List<Tensor> indices, Tensor updates, int axis, ScatterMode mode) {
    String op = "scatterAt";
    Value x = receiver(op, mode);
    return combine(Targets.at(op, x, indices, axis), x, updates, mode);
  }

  private Value receiver(String op, ScatterMode mode) {
    return Value.open(
        op,
        this,
        switch (Checks.notNull(op, "mode", mode)) {
          case ADD, MULTIPLY -> NUMBERS;
          case REPLACE, MAX, MIN -> ANY;
        });
  }

  private static Tensor combine(Targets targets, Value x, Tensor updates, ScatterMode mode) {
    String op = targets.op();
    Shape given = x.alike(op, "updates", updates).shape();
    Shape needed = targets.shape();
    if (!Broadcast.reaches(given, needed)) {
      throw Checks.invalid(
          op,
          "the shape of updates",
          given,
          "one that broadcasts to " + needed + ", what the indices take from " + x.shape());
    }
    List<Tensor> operands = List.of(x, updates);
    Function<List<Tensor>, Tensor> steps =
        in -> new Combination(targets).of(mode, in.get(0), in.get(1).broadcastTo(needed));
    // The derivatives of the other modes compute with the operands.
    return mode == ScatterMode.ADD || mode == ScatterMode.REPLACE
        ? Composition.of(x.core, op, () -> steps.apply(operands))
        : Narrow.compose(op, operands, steps);
  }
}
