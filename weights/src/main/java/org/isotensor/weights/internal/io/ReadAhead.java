package org.isotensor.weights.internal.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Fills the next pieces on a second thread while the caller takes the current one. The first touch
 * of an engine's new memory costs more than the read itself, so the two should overlap. An
 * interrupt of the caller never reaches the second thread.
 */
final class ReadAhead {
  /** Below this, a second thread costs more than it saves. */
  static final long WORTHWHILE_BYTES = 16L << 20;

  private static final int DEPTH = 4;

  /** An idle thread waits just long enough to serve a file's next tensor. */
  private static final Executor READERS =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), ReadAhead::daemon);

  private ReadAhead() {}

  static void stream(long length, ByteSource.Filler filler, ByteSource.Sink sink)
      throws IOException {
    long pieces = (length - 1) / Chunk.BYTES + 1;
    List<Chunk> chunks = Stream.generate(Chunk::new).limit(Math.min(pieces, DEPTH)).toList();
    Queue<CompletableFuture<ByteBuffer>> pending = new ArrayDeque<>();
    CompletableFuture<ByteBuffer> last = CompletableFuture.completedFuture(ByteBuffer.allocate(0));
    try {
      for (long offset = 0; offset < length; offset += Chunk.BYTES) {
        if (pending.size() == DEPTH) {
          sink.accept(await(pending.remove()));
        }
        Chunk chunk = chunks.get((int) (offset / Chunk.BYTES % DEPTH));
        last = fillAfter(last, chunk, filler, offset, length);
        pending.add(last);
      }
      while (!pending.isEmpty()) {
        sink.accept(await(pending.remove()));
      }
    } finally {
      // Waits rather than interrupts, which would close the file; only then are the chunks free.
      pending.forEach(piece -> piece.handle((filled, failure) -> filled).join());
      chunks.forEach(Chunk::close);
    }
  }

  private static CompletableFuture<ByteBuffer> fillAfter(
      CompletableFuture<?> previous,
      Chunk chunk,
      ByteSource.Filler filler,
      long offset,
      long length) {
    return previous.thenApplyAsync(
        unused -> {
          try {
            return chunk.fill(filler, offset, length);
          } catch (IOException e) {
            throw new CompletionException(e);
          }
        },
        READERS);
  }

  private static ByteBuffer await(CompletableFuture<ByteBuffer> piece) throws IOException {
    try {
      ByteBuffer filled = piece.join();
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      return filled;
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      if (e.getCause() instanceof Error cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "isotensor-read-ahead");
    thread.setDaemon(true);
    return thread;
  }
}
