package org.isotensor.weights.internal.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/**
 * A buffer through which elements stream. Direct ones are reused, as only the collector frees them.
 */
public final class Chunk implements AutoCloseable {
  /** Small enough to stay in the processor's cache between the read and the copy. */
  public static final int BYTES = 1 << 19;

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

  @Override
  public void close() {
    IDLE.offer(buffer);
  }
}
