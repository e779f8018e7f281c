package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;

/** The differences of neighbours along an axis. */
final class Differences {
  private static final String OP = "diff";

  private Differences() {}

  static Tensor of(Tensor receiver, int axis, int order) {
    Value x = Value.open(OP, receiver, NUMBERS);
    int along = Checks.axis(OP, x.shape(), axis);
    Checks.atLeast(OP, "order", order, 0);
    return Narrow.compose(
        OP,
        x,
        wide -> {
          Value result = wide.view(OP, x.shape());
          for (int done = 0; done < order && result.shape().dim(along) > 0; done++) {
            try (Value previous = result) {
              result = once(previous, along);
            }
          }
          return result;
        });
  }

  /** States its own derivative, which spares the backward pass the scattering of two slices. */
  private static Value once(Value x, int axis) {
    long[] ends = new long[x.shape().rank()];
    ends[axis] = 1;
    return Composition.unrecorded(x.core, OP, () -> later(x, axis).sub(earlier(x, axis)))
        .derive(
            x,
            g -> {
              Tensor padded = g.pad(ends, ends);
              return earlier(padded, axis).sub(later(padded, axis));
            });
  }

  private static Tensor earlier(Tensor x, int axis) {
    return x.slice(axis, 0, -1);
  }

  private static Tensor later(Tensor x, int axis) {
    return x.slice(axis, 1, x.shape().dim(axis));
  }
}
