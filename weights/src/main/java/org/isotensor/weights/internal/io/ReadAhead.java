package org.isotensor.weights.internal.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Fills the next pieces on a second thread while the caller takes the current one. The first touch
 * of an engine's new memory costs more than the read itself, so the two should overlap.
 */
final class ReadAhead {
  /** Below this, a thread costs more than it saves. */
  static final long WORTHWHILE_BYTES = 16L << 20;

  private static final int DEPTH = 4;

  private ReadAhead() {}

  static void stream(long length, ByteSource.Filler filler, ByteSource.Sink sink)
      throws IOException {
    List<Chunk> chunks = Stream.generate(Chunk::new).limit(DEPTH).toList();
    Queue<CompletableFuture<ByteBuffer>> pending = new ArrayDeque<>();
    ExecutorService reader = Executors.newSingleThreadExecutor(ReadAhead::daemon);
    try {
      for (long offset = 0; offset < length; offset += Chunk.BYTES) {
        if (pending.size() == DEPTH) {
          sink.accept(await(pending.remove()));
        }
        Chunk chunk = chunks.get((int) (offset / Chunk.BYTES % DEPTH));
        pending.add(fillLater(chunk, filler, offset, length, reader));
      }
      while (!pending.isEmpty()) {
        sink.accept(await(pending.remove()));
      }
    } finally {
      // Waits rather than interrupts, which would close the file; only then are the chunks free.
      pending.forEach(piece -> piece.handle((filled, failure) -> filled).join());
      reader.shutdown();
      chunks.forEach(Chunk::close);
    }
  }

  private static CompletableFuture<ByteBuffer> fillLater(
      Chunk chunk, ByteSource.Filler filler, long offset, long length, ExecutorService reader) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return chunk.fill(filler, offset, length);
          } catch (IOException e) {
            throw new CompletionException(e);
          }
        },
        reader);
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
