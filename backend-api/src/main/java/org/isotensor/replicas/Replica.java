package org.isotensor.replicas;

import org.isotensor.Backend;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableScope;

/** One logical share of a step, as its {@link ReplicaFunction} sees it during the call. */
public interface Replica {
  /** Returns this replica's number, from 0 to {@code count() - 1}. */
  int number();

  /** Returns the number of replicas in the step, those with an empty share included. */
  int count();

  /**
   * Returns {@code stepSeed.fold("isotensor.replica").fold(number())}. It is also the root of the
   * backend's {@link org.isotensor.SeedSequence} inside this replica, which starts at position 0.
   */
  Seed seed();

  /** Returns the root scope of the store, in which variables can be reused and not created. */
  VariableScope variables();

  /** Returns the backend that holds those variables. */
  default Backend backend() {
    return variables().store().backend();
  }

  /**
   * Sets what this replica counts in the step's loss, gradients and means, in place of the number
   * of rows in its share. A loss that is a mean over tokens should set the number of tokens. With a
   * weight of 0, the replica's loss is ignored, even if it is NaN.
   *
   * @throws IllegalArgumentException unless it is 0, or positive and a normal float32
   */
  void setWeight(double weight);
}
