package org.isotensor.internal.memory;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The views that each hold one reference to a storage, and are smaller than it. */
public final class Borrowers {
  /** A view that can do without its source. */
  public interface Borrower {
    long bytes();

    /** Copies its elements and lets go of the source, or returns false if it cannot just now. */
    boolean tryCopy();
  }

  private final Set<Borrower> all = new LinkedHashSet<>();
  private long bytes;
  private boolean copying;

  Borrowers() {}

  synchronized void add(Borrower borrower) {
    if (all.add(borrower)) {
      bytes += borrower.bytes();
    }
  }

  synchronized void remove(Borrower borrower) {
    if (all.remove(borrower)) {
      bytes -= borrower.bytes();
    }
  }

  /**
   * Has them all copy, if they hold exactly so many references and their copies take less room than
   * the source.
   */
  void evictIfHolding(int references, long sourceBytes) {
    List<Borrower> evicted;
    synchronized (this) {
      // Each copy pins and releases the source, which leads back here.
      if (copying || all.size() != references || bytes >= sourceBytes) {
        return;
      }
      copying = true;
      evicted = List.copyOf(all);
    }
    try {
      for (Borrower borrower : evicted) {
        if (!borrower.tryCopy()) {
          break;
        }
      }
    } finally {
      synchronized (this) {
        copying = false;
      }
    }
  }
}
