package org.isotensor.internal.generator;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;

/**
 * Reads arrays of ints as floats and back. HotSpot does not vectorize {@link Float#intBitsToFloat},
 * so two block copies through shared bytes take a third of the time.
 */
final class FloatBits {
  private final IntBuffer asInts;
  private final FloatBuffer asFloats;

  FloatBits(int capacity) {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * capacity).order(ByteOrder.nativeOrder());
    asInts = bytes.asIntBuffer();
    asFloats = bytes.asFloatBuffer();
  }

  void toFloats(int[] bits, float[] floats, int count) {
    asInts.put(0, bits, 0, count);
    asFloats.get(0, floats, 0, count);
  }

  void toBits(float[] floats, int[] bits, int count) {
    asFloats.put(0, floats, 0, count);
    asInts.get(0, bits, 0, count);
  }
}
