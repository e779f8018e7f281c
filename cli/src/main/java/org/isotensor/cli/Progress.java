package org.isotensor.cli;

import java.io.PrintWriter;
import java.time.Duration;

/** One status line that rewrites itself on a terminal, and stays silent anywhere else. */
final class Progress implements AutoCloseable {
  private static final long INTERVAL_NANOS = Duration.ofMillis(100).toNanos();
  private static final int WIDTH = 78;
  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintWriter err;
  // Java cannot tell whether standard error is a terminal, so the launcher says.
  private final boolean enabled = Boolean.getBoolean("isotensor.progress");
  private long shownAt = System.nanoTime() - INTERVAL_NANOS;

  Progress(PrintWriter err) {
    this.err = err;
  }

  /** Announces a step, which may take long. */
  void show(String status) {
    String line = Text.printable(status);
    write(line.substring(0, Math.min(line.length(), WIDTH)));
    shownAt = System.nanoTime();
  }

  /** Reports one of many small steps, unless the line has only just changed. */
  void update(String status) {
    if (System.nanoTime() - shownAt >= INTERVAL_NANOS) {
      show(status);
    }
  }

  @Override
  public void close() {
    write("");
  }

  private void write(String line) {
    if (enabled) {
      err.print(CLEAR_LINE + line);
      err.flush();
    }
  }
}
