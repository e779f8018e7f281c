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

  /**
   * Fills a buffer up to its limit with the bytes from {@code offset} on. Calls come in order,
   * perhaps on another thread.
   */
  @FunctionalInterface
  interface Filler {
    void fill(long offset, ByteBuffer target) throws IOException;
  }

  /** Passes on all bytes, in order, in pieces of at most {@link Chunk#BYTES}. */
  void streamTo(Sink sink) throws IOException;

  static ByteSource of(long length, Filler filler) {
    if (length >= ReadAhead.WORTHWHILE_BYTES) {
      return sink -> ReadAhead.stream(length, filler, sink);
    }
    return sink -> {
      try (Chunk chunk = new Chunk()) {
        for (long offset = 0; offset < length; offset += Chunk.BYTES) {
          sink.accept(chunk.fill(filler, offset, length));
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
