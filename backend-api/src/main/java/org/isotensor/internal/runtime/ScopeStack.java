package org.isotensor.internal.runtime;

import org.isotensor.internal.memory.Owner;
import org.jspecify.annotations.Nullable;

/** Each thread's open scopes on one backend. */
final class ScopeStack {
  /** One open scope. */
  static final class Frame {
    final Owner owner;
    final @Nullable Frame enclosing;
    boolean closed;

    private Frame(Owner owner, @Nullable Frame enclosing) {
      this.owner = owner;
      this.enclosing = enclosing;
    }
  }

  // One for each backend, since several can be open on a thread; an entry is null when unused.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<@Nullable Frame> innermost = new ThreadLocal<>();

  @Nullable Frame innermost() {
    return innermost.get();
  }

  Frame push(Owner owner) {
    Frame frame = new Frame(owner, innermost.get());
    innermost.set(frame);
    return frame;
  }

  /** Takes the innermost frame off. */
  void pop(Frame frame) {
    frame.closed = true;
    innermost.set(frame.enclosing);
  }
}
