package org.isotensor.internal.autodiff;

import java.util.function.Supplier;
import org.isotensor.Variable;
import org.isotensor.internal.runtime.Value;
import org.isotensor.random.Seed;

/**
 * What a computation reads and changes besides tensors: variables, and the sequence of seeds. They
 * are reached through this, so that {@link Recomputation} can give a second run what the first saw.
 */
public interface Surroundings {
  /** The surroundings as they are. */
  Surroundings PRESENT =
      new Surroundings() {
        @Override
        public Value read(Variable variable, Supplier<Value> present) {
          return present.get();
        }

        @Override
        public Seed draw(Supplier<Seed> next) {
          return next.get();
        }

        @Override
        public boolean admitsChangeOf(Variable variable) {
          return true;
        }
      };

  /** Returns a new tensor, in the current scope, with a variable's value. */
  Value read(Variable variable, Supplier<Value> present);

  Seed draw(Supplier<Seed> next);

  /** Returns whether a change to a variable should be carried out. */
  boolean admitsChangeOf(Variable variable);
}
