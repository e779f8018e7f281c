package org.isotensor.internal.runtime;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.isotensor.Tensor;

/** Each thread's open recorders on one backend, outermost first. */
public final class Recorders {
  // One for each backend, since several can be open on a thread.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<List<Entry>> open = ThreadLocal.withInitial(List::of);

  /** Spares every operation a thread-local look-up while nobody differentiates. */
  private final AtomicInteger openOnAnyThread = new AtomicInteger();

  Recorders() {}

  /** Has a recorder hear of this thread's operations, inside those that are open. */
  public Entry open(Recorder recorder) {
    Entry entry = new Entry(recorder);
    open.set(Stream.concat(open.get().stream(), Stream.of(entry)).toList());
    openOnAnyThread.incrementAndGet();
    return entry;
  }

  /** Returns whether any recorder would hear of an operation on this thread. */
  public boolean areListening() {
    if (openOnAnyThread.get() > 0) {
      for (Entry entry : open.get()) {
        if (entry.pauses == 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** Stops every recorder of this thread but the outermost so many. */
  public void closeAllBut(int outermost) {
    entries().stream().skip(outermost).forEach(Entry::close);
  }

  /** Returns the number of this thread's recorders. */
  public int count() {
    return entries().size();
  }

  /** Passes news to each of this thread's recorders that is not paused. */
  public void tell(Consumer<Recorder> news) {
    for (Entry entry : entries()) {
      if (entry.pauses == 0) {
        news.accept(entry.recorder);
      }
    }
  }

  /** Hides steps from the recorders that are open now, though not from those that they open. */
  public <T> T paused(Supplier<T> steps) {
    return paused(entries(), steps);
  }

  private List<Entry> entries() {
    return openOnAnyThread.get() == 0 ? List.of() : open.get();
  }

  private static <T> T paused(List<Entry> entries, Supplier<T> steps) {
    entries.forEach(Entry::pause);
    try {
      return steps.get();
    } finally {
      entries.forEach(Entry::resume);
    }
  }

  /** One recorder's place among its thread's. Only that thread may use it. */
  public final class Entry implements AutoCloseable {
    private final Recorder recorder;
    private int pauses;

    private Entry(Recorder recorder) {
      this.recorder = recorder;
    }

    public void pause() {
      pauses++;
    }

    public void resume() {
      pauses--;
    }

    /**
     * Computes gradients where only the outer recorders see it. An inner one may have missed part
     * of what is being differentiated, and would give a wrong second derivative.
     */
    public List<Tensor> differentiate(Supplier<List<Tensor>> backwardPass) {
      List<Entry> all = open.get();
      List<Entry> hidden = all.subList(all.indexOf(this), all.size());
      List<Tensor> gradients = paused(hidden, backwardPass);
      hidden.forEach(entry -> gradients.forEach(entry.recorder::noteGradient));
      return gradients;
    }

    @Override
    public void close() {
      if (!open.get().contains(this)) {
        return;
      }
      open.set(open.get().stream().filter(entry -> entry != this).toList());
      openOnAnyThread.decrementAndGet();
    }
  }
}
