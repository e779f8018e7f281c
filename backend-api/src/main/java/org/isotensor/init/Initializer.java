package org.isotensor.init;

import java.io.Serializable;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;

/**
 * A recipe for a tensor of any shape and dtype that suits it. It holds no seed, so one instance
 * serves many variables. {@link Initializers} has the usual ones; a lambda is one too, and should
 * be immutable and take all its randomness from the seed.
 */
@FunctionalInterface
public interface Initializer extends Serializable {
  /**
   * Returns a new tensor of this shape and dtype.
   *
   * @throws IllegalArgumentException if they do not suit this initializer, saying why
   */
  Tensor create(Backend backend, Shape shape, DType dtype, Seed seed);

  /**
   * Returns one block of the tensor that the other form gives, bit for bit. By default it is cut
   * from the whole; the built-in initializers, {@code orthogonal} aside, make just the block.
   */
  default Tensor create(Backend backend, Shape shape, DType dtype, Seed seed, Region region) {
    Arguments.check("initializer", backend, shape, dtype, seed, region);
    try (Scope scope = backend.scope()) {
      Tensor block = create(backend, shape, dtype, seed);
      Arguments.require(
          block.shape().equals(shape) && block.dtype() == dtype,
          "initializer",
          "the result",
          block.dtype() + " " + block.shape(),
          dtype + " " + shape);
      for (int axis = 0; axis < shape.rank(); axis++) {
        block =
            block.slice(axis, region.start(axis), region.start(axis) + region.shape().dim(axis));
      }
      return scope.keep(block);
    }
  }

  /**
   * Refuses a shape or dtype that does not suit this initializer, without creating anything, so
   * that a variable's declaration can fail early. By default it accepts everything.
   *
   * @throws IllegalArgumentException saying why
   */
  default void check(Shape shape, DType dtype) {}
}
