package org.isotensor.tck.internal.compute;

import org.isotensor.Backend;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Movement;

/**
 * A way to make an operand as the result of another operation, which an engine may keep as a view.
 */
enum Route {
  TRANSPOSED,
  SLICED,
  FLIPPED,
  RESHAPED;

  /** Makes a tensor of these elements, and closes the one that it came from. */
  Tensor make(Backend backend, Dense x) {
    if (x.rank() == 0) {
      try (Tensor pair = Movement.tile(x, 2).upload(backend);
          Tensor last = pair.slice(0, 1, 2)) {
        return last.reshape(x.shape());
      }
    }
    try (Tensor source = source(x).upload(backend)) {
      return switch (this) {
        case TRANSPOSED -> Op.settle(source.transpose());
        case SLICED -> Op.settle(source.slice(-1, 1, Long.MAX_VALUE, 2));
        case FLIPPED -> source.flip(0);
        case RESHAPED -> source.reshape(x.shape());
      };
    }
  }

  private Dense source(Dense x) {
    int length = x.dim(-1);
    return switch (this) {
      case TRANSPOSED -> Movement.transpose(x);
      // The elements that the slice skips are other ones of x.
      case SLICED ->
          Movement.select(x, -1, 2 * length, i -> i % 2 == 1 ? i / 2 : length - 1 - i / 2);
      case FLIPPED -> Movement.flip(x, 0);
      case RESHAPED -> x.reshape(x.size());
    };
  }

  /** Returns an operation that reads a result of rank 1 or more in the same manner. */
  Op reader() {
    return switch (this) {
      case TRANSPOSED -> MovementOps.TRANSPOSE;
      case SLICED -> MovementOps.slice(-1, 0, Long.MAX_VALUE, 2);
      case FLIPPED -> MovementOps.flip(0);
      case RESHAPED -> MovementOps.reshape(-1);
    };
  }
}
