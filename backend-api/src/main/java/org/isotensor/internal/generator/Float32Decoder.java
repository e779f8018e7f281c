package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.FloatBuffer;

/** A decoder that makes a float32 of each word, and can leave them in a tensor's own array. */
abstract class Float32Decoder implements WordDecoder {
  private final FloatBuffer tile;

  Float32Decoder(int capacity) {
    tile = FloatBuffer.allocate(4 * capacity);
  }

  /** Writes the elements of all the blocks in order, from the index {@code at} on. */
  abstract void decodeInto(Blocks blocks, float[] values, int at);

  @Override
  public final Buffer decode(Blocks blocks) {
    decodeInto(blocks, tile.array(), 0);
    return tile;
  }
}
