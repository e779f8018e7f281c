package org.isotensor.internal.memory;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The leases of one scope, or of none, as a linked list that is used under the lock of Memory. */
public final class Owner {
  private @Nullable Lease first;

  Owner() {}

  void add(Lease lease) {
    lease.owner = this;
    lease.next = first;
    if (first != null) {
      first.previous = lease;
    }
    first = lease;
  }

  /** Takes a lease out of whichever list it is in. */
  static void remove(Lease lease) {
    if (lease.previous != null) {
      lease.previous.next = lease.next;
    } else if (lease.owner != null) {
      lease.owner.first = lease.next;
    }
    if (lease.next != null) {
      lease.next.previous = lease.previous;
    }
    lease.owner = null;
    lease.previous = null;
    lease.next = null;
  }

  void forEach(Consumer<Lease> action) {
    for (Lease lease = first; lease != null; lease = lease.next) {
      action.accept(lease);
    }
  }
}
