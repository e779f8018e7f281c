package org.isotensor.internal.runtime;

import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.internal.memory.Owner;
import org.isotensor.internal.shape.Checks;
import org.jspecify.annotations.Nullable;

/**
 * A scope: an owner of leases, on its thread's stack of scopes from construction until it closes.
 */
public final class CoreScope implements Scope {
  private final Core core;
  private final Thread thread = Thread.currentThread();
  private final ScopeStack.Frame frame;

  /** The operation whose intermediates this scope holds, or null if it is a user's. */
  private final @Nullable String operation;

  private CoreScope(Core core, @Nullable String operation) {
    this.core = core;
    this.operation = operation;
    this.frame = core.scopes.push(core.memory.newOwner());
  }

  public static CoreScope forUser(Core core) {
    core.memory.checkOpen("scope");
    return new CoreScope(core, null);
  }

  /** Opens a scope for the intermediates of an operation. */
  public static CoreScope inside(Core core, String op) {
    return new CoreScope(core, op);
  }

  @Override
  public Tensor keep(Tensor tensor) {
    return keepResult(argument("keep", tensor));
  }

  /** As {@link #keep}, for a tensor that the core made itself. */
  public Value keepResult(Tensor tensor) {
    Value value = Value.of(tensor);
    ScopeStack.Frame enclosing = frame.enclosing;
    core.memory.move(
        value.lease, frame.owner, enclosing == null ? core.memory.unscoped() : enclosing.owner);
    return value;
  }

  @Override
  public Tensor detach(Tensor tensor) {
    return move("detach", tensor, frame.owner, core.memory.unscoped());
  }

  @Override
  public Tensor adopt(Tensor tensor) {
    return move("adopt", tensor, core.memory.unscoped(), frame.owner);
  }

  @Override
  public void close() {
    Checks.thread("close", "scope", thread);
    if (frame.closed) {
      return;
    }
    ScopeStack.Frame innermost = core.scopes.innermost();
    if (innermost == frame) {
      end(frame);
    } else if (operation == null) {
      throw new IllegalStateException(
          "close: a scope inside this one is still open; close it first");
    } else {
      // Nobody could close this scope later, and it would block those around it for good.
      for (ScopeStack.Frame inner = innermost;
          inner != null && !frame.closed;
          inner = inner.enclosing) {
        end(inner);
      }
      throw new IllegalStateException(operation + ": a callback left a scope open");
    }
  }

  private void end(ScopeStack.Frame innermost) {
    core.scopes.pop(innermost);
    core.memory.close(innermost.owner);
  }

  private Tensor move(String op, Tensor tensor, Owner from, Owner to) {
    Value own = argument(op, tensor);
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

  private Value argument(String op, Tensor tensor) {
    Checks.thread(op, "scope", thread);
    if (frame.closed) {
      throw new IllegalStateException(op + ": the scope is closed");
    }
    return core.own(op, "the tensor", tensor);
  }
}
