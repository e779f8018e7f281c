package org.isotensor.weights.internal.model;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.Chunk;

/** Gives a byte each to elements that are packed without gaps, from each byte's lowest bit up. */
final class Unpacker implements ByteSource.Sink {
  private final int bits;
  private final Chunk chunk;
  private final ByteSource.Sink sink;
  private long elementsLeft;

  /** Bits that were read but not yet passed on: an element may span two bytes, and two pieces. */
  private int carry;

  private int carryBits;

  private Unpacker(int bits, long count, Chunk chunk, ByteSource.Sink sink) {
    this.bits = bits;
    this.elementsLeft = count;
    this.chunk = chunk;
    this.sink = sink;
  }

  static ByteSource unpack(ByteSource packed, int bits, long count) {
    return sink -> {
      try (Chunk chunk = new Chunk()) {
        packed.streamTo(new Unpacker(bits, count, chunk, sink));
      }
    };
  }

  @Override
  public void accept(ByteBuffer packed) throws IOException {
    long ready = Math.min(elementsLeft, (carryBits + (long) Byte.SIZE * packed.remaining()) / bits);
    elementsLeft -= ready;
    while (ready > 0) {
      ByteBuffer elements = chunk.next(ready);
      ready -= elements.remaining();
      while (elements.hasRemaining()) {
        if (carryBits < bits) {
          carry |= (packed.get() & 0xff) << carryBits;
          carryBits += Byte.SIZE;
        }
        elements.put((byte) (carry & ((1 << bits) - 1)));
        carry >>>= bits;
        carryBits -= bits;
      }
      sink.accept(elements.flip());
    }
  }
}
