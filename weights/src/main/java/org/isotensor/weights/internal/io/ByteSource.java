package org.isotensor.weights.internal.io;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Bytes that can be streamed any number of times. */
@FunctionalInterface
public interface ByteSource {
  /** Takes pieces that hold whole elements and are valid only during the call. */
  @FunctionalInterface
  interface Sink {
    void accept(ByteBuffer piece) throws IOException;
  }

  /** Fills a buffer up to its limit with the bytes from {@code offset} on. */
  @FunctionalInterface
  interface Filler {
    void fill(long offset, ByteBuffer target) throws IOException;
  }

  /** Passes on all bytes, in order, in pieces of at most {@link Chunk#BYTES}. */
  void streamTo(Sink sink) throws IOException;

  static ByteSource of(long length, Filler filler) {
    return sink -> {
      try (Chunk chunk = new Chunk()) {
        for (long offset = 0; offset < length; offset += Chunk.BYTES) {
          ByteBuffer piece = chunk.next(length - offset);
          int size = piece.limit();
          filler.fill(offset, piece);
          sink.accept(piece.position(0).limit(size));
        }
      }
    };
  }

  static ByteSource of(ByteString bytes) {
    return of(
        bytes.size(),
        (offset, target) ->
            bytes.substring((int) offset, (int) offset + target.remaining()).copyTo(target));
  }
}
