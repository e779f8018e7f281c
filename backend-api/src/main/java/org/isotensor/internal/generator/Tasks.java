package org.isotensor.internal.generator;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.isotensor.internal.parallel.Workers;

/** Runs a loop whose tasks hold scratch, of which it makes no more than run at once. */
public final class Tasks {
  private Tasks() {}

  /** As {@link Workers#forEach}. Scratch lives for one call, so no thread is left holding any. */
  public static void forEach(
      Workers workers, long count, long grain, Supplier<Workers.RangeTask> tasks) {
    if (count <= grain) {
      tasks.get().run(0, count);
      return;
    }
    Queue<Workers.RangeTask> idle = new ConcurrentLinkedQueue<>();
    workers.forEach(
        count,
        grain,
        (start, end) -> {
          Workers.RangeTask task = idle.poll();
          if (task == null) {
            task = tasks.get();
          }
          task.run(start, end);
          idle.add(task);
        });
  }
}
