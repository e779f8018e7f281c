package org.isotensor.weights.internal.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/**
 * A buffer through which elements stream. Direct ones are reused, as only the collector frees them.
 */
public final class Chunk implements AutoCloseable {
  /** Large enough for a backend to share the copy among its threads; a multiple of any width. */
  public static final int BYTES = 4 << 20;

  private static final Queue<ByteBuffer> IDLE = new ArrayBlockingQueue<>(8);

  private final ByteBuffer buffer;

  public Chunk() {
    ByteBuffer idle = IDLE.poll();
    buffer = idle == null ? ByteBuffer.allocateDirect(BYTES) : idle;
  }

  /** Returns the buffer, little-endian, with room for as much of {@code wanted} bytes as fits. */
  public ByteBuffer next(long wanted) {
    return buffer.clear().limit((int) Math.min(wanted, BYTES)).order(LITTLE_ENDIAN);
  }

  /** Returns the piece at {@code offset} of a source of {@code length} bytes. */
  ByteBuffer fill(ByteSource.Filler filler, long offset, long length) throws IOException {
    filler.fill(offset, next(length - offset));
    return next(length - offset);
  }

  @Override
  public void close() {
    IDLE.offer(buffer);
  }
}
