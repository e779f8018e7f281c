package org.isotensor.internal.core;

import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.internal.memory.Owner;
import org.jspecify.annotations.Nullable;

/**
 * A scope: an owner of leases, on its thread's stack of scopes from construction until it closes.
 */
final class CoreScope implements Scope {
  final Owner owner;
  private final Core core;
  private final Thread thread = Thread.currentThread();
  private final @Nullable CoreScope enclosing;
  private final boolean usersOwn;
  private boolean closed;

  /** Opens a scope for the core's own intermediates. */
  CoreScope(Core core) {
    this(core, /* usersOwn= */ false);
  }

  CoreScope(Core core, boolean usersOwn) {
    this.usersOwn = usersOwn;
    this.core = core;
    this.owner = core.memory.newOwner();
    this.enclosing = core.threads.scope();
    core.threads.setScope(this);
  }

  @Override
  public Tensor keep(Tensor tensor) {
    return keepResult(argument("keep", tensor));
  }

  /** As {@link #keep}, for a tensor that the core made itself. */
  CoreTensor keepResult(CoreTensor tensor) {
    core.memory.move(
        tensor.lease, owner, enclosing == null ? core.memory.unscoped() : enclosing.owner);
    return tensor;
  }

  @Override
  public Tensor detach(Tensor tensor) {
    return move("detach", tensor, owner, core.memory.unscoped());
  }

  @Override
  public Tensor adopt(Tensor tensor) {
    return move("adopt", tensor, core.memory.unscoped(), owner);
  }

  @Override
  public void close() {
    Checks.thread("close", "scope", thread);
    if (closed) {
      return;
    }
    CoreScope innermost = core.threads.scope();
    if (innermost == this) {
      end();
    } else if (usersOwn) {
      throw new IllegalStateException(
          "close: a scope inside this one is still open; close it first");
    } else {
      // Nobody could close this scope later, and it would block those around it for good.
      for (CoreScope inner = innermost; inner != null && !closed; inner = inner.enclosing) {
        inner.end();
      }
      throw new IllegalStateException("customGradient: a callback left a scope open");
    }
  }

  private void end() {
    closed = true;
    core.threads.setScope(enclosing);
    core.memory.close(owner);
  }

  private Tensor move(String op, Tensor tensor, Owner from, Owner to) {
    CoreTensor own = argument(op, tensor);
    Owner before = core.memory.move(own.lease, from, to);
    if (before != from && before != to) {
      own.checkOpen(op);
      throw Checks.invalid(
          op,
          "the tensor's owner",
          "another scope",
          "this scope or none; that scope can detach it");
    }
    return tensor;
  }

  private CoreTensor argument(String op, Tensor tensor) {
    Checks.thread(op, "scope", thread);
    if (closed) {
      throw new IllegalStateException(op + ": the scope is closed");
    }
    return core.own(op, "the tensor", tensor);
  }
}
