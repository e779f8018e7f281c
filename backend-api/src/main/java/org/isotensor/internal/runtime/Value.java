package org.isotensor.internal.runtime;

import java.lang.ref.Reference;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Placement;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.memory.Lease;
import org.isotensor.internal.memory.Owner;
import org.isotensor.internal.memory.Storage;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Strides;
import org.jspecify.annotations.Nullable;

/**
 * What every tensor is, below its operations: one lease on a storage, and the shape it is seen
 * under.
 */
public abstract class Value implements Tensor {
  /** Makes the one subclass, which has the operations. */
  @FunctionalInterface
  public interface Factory {
    Value create(String op, Core core, Storage storage, DType dtype, Shape shape, Owner owner);
  }

  /** A derivative that needs two saved tensors. */
  @FunctionalInterface
  public interface RuleOfTwo {
    Tensor apply(Tensor gradient, Tensor first, Tensor second);
  }

  public final Core core;

  /** The shape of the engine's handle, under which an element-wise kernel needs no reshape. */
  public final Shape stored;

  final Lease lease;
  final @Nullable Deferred deferred;
  private final DType dtype;
  private final Shape shape;

  /** The identity of the tensor that this one was saved from, if it was. */
  private @Nullable Object original;

  private @Nullable Placement placement;

  /** Takes over the caller's reference to {@code storage}. */
  @SuppressWarnings("this-escape") // The lease only watches for this tensor to be dropped.
  protected Value(String op, Core core, Storage storage, DType dtype, Shape shape, Owner owner) {
    this.core = core;
    this.dtype = dtype;
    this.shape = shape;
    this.stored = storage.shape();
    this.deferred = Deferred.of(storage);
    this.lease = core.memory.lease(op, this, storage, owner);
  }

  /** Returns a tensor that the core made. {@link Core#own} checks a user's. */
  public static Value of(Tensor tensor) {
    return (Value) tensor;
  }

  /** Returns the tensor that an operation is called on, which must be open. */
  public static Value open(String op, Tensor receiver) {
    Value x = of(receiver);
    x.checkOpen(op);
    return x;
  }

  /** As {@link #open(String, Tensor)}, for an operation that takes only some dtypes. */
  public static Value open(String op, Tensor receiver, DTypeSet takes) {
    Value x = open(op, receiver);
    takes.check(op, "the tensor's dtype", x.dtype);
    return x;
  }

  @Override
  public final Shape shape() {
    return shape;
  }

  @Override
  public final DType dtype() {
    return dtype;
  }

  @Override
  public final Backend backend() {
    return core.backend;
  }

  /** Returns an argument that is an open tensor with this one's backend and dtype. */
  public final Value alike(String op, String argument, Tensor tensor) {
    Value other = core.own(op, argument, tensor);
    if (other.dtype != dtype) {
      throw Checks.invalid(op, "the dtype of " + argument, other.dtype, dtype + "; use cast");
    }
    return other;
  }

  /** Returns whether this is a view whose elements have not been copied yet. */
  public final boolean isPending() {
    return deferred instanceof View view && view.placement() == null;
  }

  /** Returns whether this is a {@link ScalarOperand}. */
  public final boolean isNumber() {
    return deferred != null && !(deferred instanceof View) && deferred.narrow() == null;
  }

  /** Returns whether this tensor's dtype is one that operations widen. */
  public final boolean isNarrow() {
    return ElementType.of(dtype).isNarrow();
  }

  /** Returns whether this is a {@link Widening} of a narrow tensor. */
  public final boolean isWidened() {
    return deferred != null && deferred.narrow() != null;
  }

  /** As {@link #alias}, but in the narrow dtype if this tensor is widened. */
  public final Value unwidened(String op) {
    Deferred.Narrow narrow = deferred == null ? null : deferred.narrow();
    if (narrow == null) {
      return alias(op, shape);
    }
    Storage pinned = pin(op);
    narrow.storage().retain();
    pinned.release();
    return core.values.create(
        op, core, narrow.storage(), narrow.dtype(), shape, core.currentOwner());
  }

  /**
   * Returns the strides of a pending view under a shape of its size, if any give that. They only
   * help to choose a route, since another thread may settle the view.
   */
  public final @Nullable Strides pendingStrides(Shape seenAs) {
    return deferred instanceof View view && isPending()
        ? view.place().strides().reshape(seenAs)
        : null;
  }

  /** Returns whether this is a pending view of matrices that lie by columns. */
  public final boolean isColumnMajor(Shape seenAs) {
    Strides strides = pendingStrides(seenAs);
    return strides != null && strides.isColumnMajor();
  }

  /** Returns a new tensor on the same storage, in the current scope, that no tape follows. */
  public final Value alias(String op, Shape seenAs) {
    return core.values.create(op, core, pin(op), dtype, seenAs, core.currentOwner());
  }

  /** As {@link #alias}, but gradients pass through it. */
  public final Value view(String op, Shape seenAs) {
    core.checkRank(op, seenAs);
    return alias(op, seenAs).deriveBy(this, Step.SAME_ELEMENTS);
  }

  /** As {@link #alias}, in no scope: for holding it longer. */
  public final Value retain(String op) {
    return core.values.create(op, core, pin(op), dtype, shape, core.memory.unscoped());
  }

  /**
   * Closes this tensor, which no other thread may be using, and returns one in no scope whose
   * elements the caller may overwrite. Changes nothing and returns null if the storage is shared,
   * or if the engine does not allow that.
   */
  public final @Nullable Value takeForRewriting(String op) {
    Storage pinned = pin(op);
    try {
      if (deferred != null || !core.engine.canRewrite(pinned.handle())) {
        return null;
      }
      // The other two are this tensor's and the pin.
      pinned.evictBorrowersBeside(2);
    } finally {
      pinned.release();
    }
    Storage taken = core.memory.takeIfUnshared(lease);
    return taken == null
        ? null
        : core.values.create(op, core, taken, dtype, shape, core.memory.unscoped());
  }

  /** As {@link #retain}, with this tensor's {@link #identity}: for a tape to hold. */
  public final Value save(String op) {
    Value saved = retain(op);
    saved.original = identity();
    return saved;
  }

  /**
   * What tapes know this tensor by. A saved tensor has the identity of its original, so an outer
   * tape follows it into the rules of an inner one. Holding this does not keep a dropped tensor
   * alive.
   */
  public final Object identity() {
    return original != null ? original : lease;
  }

  /**
   * States the derivative of this result for one input: a rule from this tensor's gradient to the
   * input's. Summing over broadcast axes is done for the rule. It must not capture a tensor.
   */
  public final Value derive(Tensor input, UnaryOperator<Tensor> rule) {
    return core.recorders.areListening()
        ? record(input, List.of(), (g, saved, needed) -> List.of(rule.apply(g.get(0))))
        : this;
  }

  /** As {@link #derive(Tensor, UnaryOperator)}, with a tensor that tapes save for the rule. */
  public final Value derive(Tensor input, Tensor kept, BinaryOperator<Tensor> rule) {
    return core.recorders.areListening()
        ? record(
            input, List.of(kept), (g, saved, needed) -> List.of(rule.apply(g.get(0), saved.get(0))))
        : this;
  }

  /** As {@link #derive(Tensor, UnaryOperator)}, with two tensors that tapes save for the rule. */
  public final Value derive(Tensor input, Tensor first, Tensor second, RuleOfTwo rule) {
    return core.recorders.areListening()
        ? record(
            input,
            List.of(first, second),
            (g, saved, needed) -> List.of(rule.apply(g.get(0), saved.get(0), saved.get(1))))
        : this;
  }

  /** States a derivative whose shares are collected, with a tensor that tapes save for it. */
  public final Value derive(Tensor input, Tensor kept, Part part) {
    return core.recorders.areListening() ? record(input, List.of(kept), part) : this;
  }

  /** States a derivative that saves nothing, or none if the rule is null. */
  public final Value deriveBy(Tensor input, Step.@Nullable Rule rule) {
    return core.recorders.areListening() ? record(input, List.of(), rule) : this;
  }

  /** States that this result is a copy of a part of an input. */
  public final Value copiedFrom(Tensor input, Part part) {
    return deriveBy(input, shape.size() == 0 ? null : part);
  }

  /** States that this result is made from an input, and that the derivative is 0. */
  public final Value flatIn(Tensor input) {
    return deriveBy(input, null);
  }

  /** Returns where the kernel that made this tensor ran, if a kernel made it. */
  public final Optional<Placement> placement() {
    return Optional.ofNullable(
        placement == null && deferred instanceof View view ? view.placement() : placement);
  }

  /** Notes that other operations stood in for this result's kernel. */
  public final Value composed() {
    return madeIn(Placement.COMPOSED);
  }

  @Override
  public final void close() {
    try {
      core.memory.end(lease);
    } finally {
      // Or the reaper could take the lease first, and free it only after this returns.
      Reference.reachabilityFence(this);
    }
  }

  final Value madeIn(Placement where) {
    placement = where;
    return this;
  }

  final void checkOpen(String op) {
    checkOpen(op, "the tensor");
  }

  final void checkOpen(String op, String argument) {
    if (lease.isEnded()) {
      throw closed(op, argument);
    }
  }

  /** Returns the storage with a reference that the caller must release. */
  final Storage pin(String op) {
    try {
      Storage storage = lease.pin();
      if (storage == null) {
        throw closed(op, "the tensor");
      }
      return storage;
    } finally {
      // Or a collection could find this tensor dropped, and free it, just before the pin.
      Reference.reachabilityFence(this);
    }
  }

  private Value record(Tensor input, List<Tensor> saved, Step.@Nullable Rule rule) {
    Step step = new Step(List.of(input), List.of(this), saved, rule);
    core.recorders.tell(recorder -> recorder.record(step));
    return this;
  }

  private IllegalStateException closed(String op, String argument) {
    core.memory.checkOpen(op);
    return new IllegalStateException(
        "%s: %s (%s %s) is closed, by close() or at the end of its scope"
            .formatted(op, argument, dtype, shape));
  }
}
