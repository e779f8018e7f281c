package org.isotensor;

import java.util.List;
import java.util.Optional;

/**
 * A value of fixed shape and dtype that can be replaced. It belongs to its backend, not to a {@link
 * Scope}, and is safe to share between threads. Use after {@link #close} is an {@link
 * IllegalStateException}.
 */
public interface Variable extends GradientSource, AutoCloseable {
  /** Returns the label given at creation. It need not be unique. */
  Optional<String> name();

  /**
   * Returns whether there is a value, which a {@link Backend#declareVariable declared} one lacks.
   */
  boolean isInitialized();

  /**
   * Returns the current value, without a copy, as a new tensor that later assignments leave as it
   * is.
   *
   * @throws IllegalStateException if the variable is not initialized, or if its {@link
   *     #replicaValues} have no aggregation
   */
  Tensor value();

  /**
   * Replaces the value, without a copy. The caller keeps {@code value}, and may close it.
   *
   * @throws IllegalArgumentException if it has another shape, dtype or backend
   */
  void assign(Tensor value);

  /**
   * Adds a tensor of this dtype that broadcasts to this shape.
   *
   * <p>This update and the next two are atomic, and leave values that were read earlier as they
   * are. While no such value is open, they write in place on an engine that allows it, and so cost
   * only what they touch. Otherwise they cost a copy of the variable. No gradient passes through
   * them.
   *
   * @throws IllegalStateException if the variable is not initialized
   */
  void assignAdd(Tensor delta);

  /**
   * Replaces entries of an axis, from {@code start} on, with {@code values}. These have this
   * variable's dtype and, on every other axis, its shape. They must fit: nothing is clamped. A
   * negative axis or start counts from the end.
   *
   * @see #assignAdd
   */
  void assignSlice(int axis, long start, Tensor values);

  /**
   * Replaces the value with what {@link Tensor#scatterAdd} makes of it.
   *
   * @see #assignAdd
   */
  void scatterAdd(Tensor indices, Tensor updates, int axis);

  /** Returns how replicas share this variable. It is never {@code AUTO}, but what that means. */
  default Synchronization synchronization() {
    return Synchronization.ON_WRITE;
  }

  /** Returns how the replicas' updates or values of this variable become one. */
  default Aggregation aggregation() {
    return Aggregation.NONE;
  }

  /**
   * Returns each replica's own value of an {@link Synchronization#ON_READ} variable, by number, as
   * new tensors that no tape follows. There are none until a replica updates it, nor after an
   * update from outside, which replaces them all.
   */
  default List<ReplicaValue> replicaValues() {
    return List.of();
  }

  /**
   * Replaces the replicas' own values, as a restore does. The caller keeps the tensors. A step with
   * another number of replicas starts from their aggregate.
   *
   * @throws IllegalStateException if this variable is not {@link Synchronization#ON_READ}
   */
  default void assignReplicaValues(List<ReplicaValue> values) {
    throw new IllegalStateException("assignReplicaValues: " + this + " is not ON_READ");
  }

  /**
   * Returns whether tapes watch this variable unasked. At first, every float variable is trainable,
   * unless it is {@link Synchronization#ON_READ}.
   */
  boolean isTrainable();

  /**
   * Freezes or unfreezes this variable. Freezing frees its {@link #gradient}.
   *
   * @throws IllegalArgumentException if asked to train a variable that is not of a float dtype
   */
  void setTrainable(boolean trainable);

  /**
   * Returns the sum of what was {@link #accumulateGradient accumulated} since the last {@link
   * #resetGradient reset}, as a new tensor; zeros if that is nothing.
   *
   * @throws IllegalStateException if the variable is not trainable
   */
  Tensor gradient();

  /**
   * Adds a tensor of this variable's shape and dtype to its {@link #gradient}.
   *
   * @throws IllegalStateException if the variable is not trainable
   */
  void accumulateGradient(Tensor gradient);

  /** Sets the {@link #gradient} back to zeros, which take no memory. */
  void resetGradient();

  /** Frees the value and the gradient, once no tensor shares them. A second call does nothing. */
  @Override
  void close();
}
