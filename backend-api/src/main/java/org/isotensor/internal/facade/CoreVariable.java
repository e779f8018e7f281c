package org.isotensor.internal.facade;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.isotensor.Aggregation;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.ReplicaValue;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.Surroundings;
import org.isotensor.internal.ops.Update;
import org.isotensor.internal.replicas.Cell;
import org.isotensor.internal.replicas.Contents;
import org.isotensor.internal.replicas.Replicated;
import org.isotensor.internal.replicas.RunningReplica;
import org.isotensor.internal.replicas.Slot;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.transfer.Constants;
import org.jspecify.annotations.Nullable;

/**
 * A variable: its contents and its gradient, which it swaps under its own lock. Inside a replica,
 * reads and updates go to that replica instead.
 */
final class CoreVariable implements Replicated {
  private static final String GRADIENTS_ARE_SHARED =
      "return the loss, and use the gradients after the step";

  private final Core core;
  private final Supplier<Surroundings> surroundings;
  private final Shape shape;
  private final DType dtype;
  private final @Nullable String name;
  private final Synchronization synchronization;
  private final Aggregation aggregation;

  private final Object lock = new Object();
  private final Slot<Contents> contents = new Slot<>(lock, Contents::close);
  private final Slot<Value> gradient = new Slot<>(lock, Value::close);
  private volatile boolean trainable;
  private volatile boolean closed;

  CoreVariable(
      String op,
      Core core,
      Supplier<Surroundings> surroundings,
      Shape shape,
      DType dtype,
      @Nullable String name,
      Synchronization synchronization,
      Aggregation aggregation) {
    RunningReplica.checkOutside(op, core.backend, "create variables before the step");
    Checks.notNull(op, "synchronization", synchronization);
    if (Checks.notNull(op, "aggregation", aggregation) == Aggregation.MEAN && !dtype.isFloat()) {
      throw Checks.invalid(op, "dtype", dtype, "a float dtype for the aggregation MEAN");
    }
    if (aggregation == Aggregation.SUM && dtype == DType.BOOL) {
      throw Checks.invalid(op, "dtype", dtype, "a float or integer dtype for the aggregation SUM");
    }
    this.core = core;
    this.surroundings = surroundings;
    this.shape = shape;
    this.dtype = dtype;
    this.name = name;
    this.synchronization =
        synchronization == Synchronization.AUTO ? Synchronization.ON_WRITE : synchronization;
    this.aggregation = aggregation;
    this.trainable = dtype.isFloat() && synchronization != Synchronization.ON_READ;
  }

  @Override
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  @Override
  public Shape shape() {
    return shape;
  }

  @Override
  public DType dtype() {
    return dtype;
  }

  @Override
  public Backend backend() {
    return core.backend;
  }

  @Override
  public Synchronization synchronization() {
    return synchronization;
  }

  @Override
  public Aggregation aggregation() {
    return aggregation;
  }

  @Override
  public boolean isInitialized() {
    RunningReplica replica = RunningReplica.on(core.backend);
    synchronized (lock) {
      checkOpen("isInitialized");
      return contents.get() != null || (replica != null && replica.hasValueOf(this));
    }
  }

  @Override
  public Tensor value() {
    Value read = surroundings.get().read(this, this::presentValue);
    core.recorders.tell(recorder -> recorder.noteRead(this, read));
    return read;
  }

  private Value presentValue() {
    String op = "value";
    checkOpen(op);
    RunningReplica replica = RunningReplica.on(core.backend);
    Value seen = replica == null ? null : replica.read(op, this);
    if (seen != null) {
      return seen;
    }
    synchronized (lock) {
      return initialized(op).value(op, this).alias(op, shape);
    }
  }

  @Override
  public void assign(Tensor newValue) {
    String op = "assign";
    RunningReplica replica = RunningReplica.on(core.backend);
    if (replica == null) {
      commitNow(() -> prepareValue(op, newValue));
      return;
    }
    checkOpen(op);
    Value given = fitting(op, "value", newValue);
    if (mayChange()) {
      replica.assign(op, this, given);
    }
  }

  @Override
  public void assignAdd(Tensor delta) {
    update("assignAdd", true, old -> Update.assignAdd(old, delta));
  }

  @Override
  public void assignSlice(int axis, long start, Tensor values) {
    update("assignSlice", false, old -> Update.assignSlice(old, axis, start, values));
  }

  @Override
  public void scatterAdd(Tensor indices, Tensor updates, int axis) {
    update("scatterAdd", true, old -> Update.scatterAdd(old, indices, updates, axis));
  }

  @Override
  public List<ReplicaValue> replicaValues() {
    String op = "replicaValues";
    RunningReplica.checkOutside(op, core.backend, "value gives the replica's own");
    synchronized (lock) {
      checkOpen(op);
      Contents present = contents.get();
      return present == null ? List.of() : present.replicaValues(op);
    }
  }

  @Override
  public void assignReplicaValues(List<ReplicaValue> values) {
    String op = "assignReplicaValues";
    RunningReplica.checkOutside(op, core.backend, "assign sets the replica's own");
    commitNow(() -> prepareReplicaValues(op, values));
  }

  @Override
  public Change prepareValue(String op, Tensor value) {
    checkOpen(op);
    Value given = fitting(op, "value", value);
    return mayChange() ? contents.prepare(Contents.of(op, given)) : Change.NONE;
  }

  @Override
  public Change prepareReplicaValues(String op, List<ReplicaValue> values) {
    checkOpen(op);
    if (synchronization != Synchronization.ON_READ) {
      throw new IllegalStateException(
          op + ": " + this + " has the synchronization " + synchronization + ", expected ON_READ");
    }
    Checks.atLeast(op, "the number of values", Checks.notNull(op, "values", values).size(), 1);
    values.forEach(own -> fitting(op, "a value", Checks.notNull(op, "a value", own).value()));
    return mayChange() ? contents.prepare(Contents.ofReplicas(op, values)) : Change.NONE;
  }

  @Override
  public Change prepareGradient(String op, Function<@Nullable Tensor, Tensor> sum) {
    synchronized (lock) {
      checkGradient(op);
      return mayChange() ? gradient.prepare(Value.of(sum.apply(gradient.get()))) : Change.NONE;
    }
  }

  @Override
  public boolean isTrainable() {
    return trainable;
  }

  @Override
  public void setTrainable(boolean trainable) {
    RunningReplica.checkOutside("setTrainable", core.backend, "call it between steps");
    synchronized (lock) {
      checkOpen("setTrainable");
      if (trainable && !dtype.isFloat()) {
        throw Checks.invalid("setTrainable", "the dtype of " + this, dtype, "a float dtype");
      }
      this.trainable = trainable;
      if (!trainable) {
        resetGradient();
      }
    }
  }

  @Override
  public Tensor gradient() {
    String op = "gradient";
    synchronized (lock) {
      checkGradient(op);
      Value held = gradient.get();
      Value sum = held == null ? Constants.zeros(core, op, dtype, shape) : held.alias(op, shape);
      core.recorders.tell(recorder -> recorder.noteGradient(sum));
      return sum;
    }
  }

  @Override
  public void accumulateGradient(Tensor addend) {
    String op = "accumulateGradient";
    synchronized (lock) {
      checkGradient(op);
      Value added = fitting(op, "gradient", addend);
      Value earlier = gradient.get();
      if (!mayChange()) {
        return;
      }
      if (earlier == null) {
        gradient.set(Views.retainSettled(added, op));
        return;
      }
      try (Value sum = Composition.unrecorded(core, op, () -> earlier.add(added))) {
        gradient.set(Views.retainSettled(sum, op));
      }
    }
  }

  @Override
  public void resetGradient() {
    RunningReplica.checkOutside("resetGradient", core.backend, GRADIENTS_ARE_SHARED);
    synchronized (lock) {
      checkOpen("resetGradient");
      if (mayChange()) {
        gradient.set(null);
      }
    }
  }

  @Override
  public void close() {
    RunningReplica.checkOutside("close", core.backend, "close variables between steps");
    synchronized (lock) {
      closed = true;
      trainable = false;
      contents.close();
      gradient.close();
    }
  }

  @Override
  public String toString() {
    return "variable %s(%s %s)".formatted(name == null ? "" : "\"" + name + "\" ", dtype, shape);
  }

  @Override
  public long gradientBytes() {
    synchronized (lock) {
      return gradient.get() == null ? 0 : Core.bytes(dtype, shape);
    }
  }

  @Override
  public void checkOpen(String op) {
    core.memory.checkOpen(op);
    if (closed) {
      throw new IllegalStateException(op + ": " + this + " is closed");
    }
  }

  @Override
  public void checkGradient(String op) {
    RunningReplica.checkOutside(op, core.backend, GRADIENTS_ARE_SHARED);
    checkOpen(op);
    if (!trainable) {
      throw new IllegalStateException(op + ": " + this + " is not trainable");
    }
  }

  private void update(String op, boolean adds, Function<Value, Update> checks) {
    RunningReplica replica = RunningReplica.on(core.backend);
    if (replica != null) {
      checkOpen(op);
      replica.update(op, this, adds, checks, this::mayChange);
      return;
    }
    synchronized (lock) {
      Contents present = initialized(op);
      Update update = checks.apply(present.value(op, this));
      if (mayChange()) {
        present.apply(op, this, update);
      }
    }
  }

  private void commitNow(Supplier<Change> prepare) {
    synchronized (lock) {
      try (Change change = prepare.get()) {
        change.commit();
      }
    }
  }

  private Contents initialized(String op) {
    checkOpen(op);
    Contents present = contents.get();
    if (present == null) {
      throw Cell.uninitialized(op, this);
    }
    return present;
  }

  /** A recomputation does not repeat the changes of its first run. */
  private boolean mayChange() {
    return surroundings.get().admitsChangeOf(this);
  }

  private Value fitting(String op, String argument, Tensor tensor) {
    Value own = core.own(op, argument, tensor);
    if (own.dtype() != dtype || !own.shape().equals(shape)) {
      throw Checks.invalid(
          op, argument, own.dtype() + " " + own.shape(), "the dtype and shape of " + this);
    }
    return own;
  }
}
