package org.isotensor.internal.host.elements;

import static jdk.incubator.vector.VectorOperators.B2F;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.I2S;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.S2I;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The loops of {@link NarrowCasts} on the Vector API, with the same bits. Each returns how many
 * elements it has converted, and those that round leave a NaN and all after it.
 */
final class VectorNarrowCasts {
  /** The preferred size, if there are vectors of half that size for the shorts. */
  private static final int BITS =
      Math.max(
          128, Math.min(512, Integer.highestOneBit(FloatVector.SPECIES_PREFERRED.vectorBitSize())));

  private static final VectorSpecies<Float> FLOATS =
      VectorSpecies.of(float.class, VectorShape.forBitSize(BITS));
  private static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
  private static final VectorSpecies<Short> SHORTS =
      VectorSpecies.of(short.class, VectorShape.forBitSize(BITS / 2));

  // Bits of a float.
  private static final int MAGNITUDE = Integer.MAX_VALUE;
  private static final int INFINITY = 0x7f800000;

  private static final int EXPONENT_STEP = 1 << 23;

  // Values of float16, as bits of a float.
  private static final int LEAST_NORMAL = Float.floatToRawIntBits(0x1p-14f);
  private static final int FIRST_INFINITE = Float.floatToRawIntBits(0x1p16f);
  private static final int REBIAS = LEAST_NORMAL - EXPONENT_STEP;
  private static final int DROPPED_BITS = 13;

  private VectorNarrowCasts() {}

  /** Takes eight at a time, since no vector has fewer bytes. */
  static int widenInt8(byte[] from, int start, float[] to, int at, int count) {
    int end = BITS < 256 ? 0 : ByteVector.SPECIES_64.loopBound(count);
    for (int i = 0; i < end; i += ByteVector.SPECIES_64.length()) {
      ByteVector bytes = ByteVector.fromArray(ByteVector.SPECIES_64, from, start + i);
      ((FloatVector) bytes.convertShape(B2F, FloatVector.SPECIES_256, 0)).intoArray(to, at + i);
    }
    return end;
  }

  static int widenBFloat16(short[] from, int start, float[] to, int at, int count) {
    int end = FLOATS.loopBound(count);
    for (int i = 0; i < end; i += FLOATS.length()) {
      load(from, start + i).lanewise(LSHL, Short.SIZE).reinterpretAsFloats().intoArray(to, at + i);
    }
    return end;
  }

  static int widenFloat16(short[] from, int start, float[] to, int at, int count) {
    int end = FLOATS.loopBound(count);
    for (int i = 0; i < end; i += FLOATS.length()) {
      IntVector bits = load(from, start + i);
      IntVector normal = bits.and(Short.MAX_VALUE).lanewise(LSHL, DROPPED_BITS).add(REBIAS);
      IntVector subnormal =
          normal.add(EXPONENT_STEP).reinterpretAsFloats().sub(0x1p-14f).reinterpretAsInts();
      normal
          .blend(subnormal, normal.lt(LEAST_NORMAL))
          .blend(normal.add(REBIAS), normal.compare(GE, FIRST_INFINITE))
          .or(bits.and(Integer.MIN_VALUE))
          .reinterpretAsFloats()
          .intoArray(to, at + i);
    }
    return end;
  }

  static int roundToBFloat16(float[] from, int start, short[] to, int at, int count) {
    int end = FLOATS.loopBound(count);
    for (int i = 0; i < end; i += FLOATS.length()) {
      IntVector bits = FloatVector.fromArray(FLOATS, from, start + i).reinterpretAsInts();
      if (hasNaN(bits)) {
        return i;
      }
      IntVector odd = bits.lanewise(LSHR, Short.SIZE).and(1);
      store(bits.add(0x7fff).add(odd).lanewise(LSHR, Short.SIZE), to, at + i);
    }
    return end;
  }

  static int roundToFloat16(float[] from, int start, short[] to, int at, int count) {
    int end = FLOATS.loopBound(count);
    for (int i = 0; i < end; i += FLOATS.length()) {
      IntVector bits = FloatVector.fromArray(FLOATS, from, start + i).reinterpretAsInts();
      if (hasNaN(bits)) {
        return i;
      }
      IntVector size = bits.and(MAGNITUDE).min(FIRST_INFINITE);
      IntVector binade = size.and(INFINITY).max(LEAST_NORMAL);
      IntVector offset = binade.add(DROPPED_BITS * EXPONENT_STEP);
      IntVector sum =
          size.reinterpretAsFloats().add(offset.reinterpretAsFloats()).reinterpretAsInts();
      IntVector magnitude =
          sum.sub(offset).add(binade.sub(LEAST_NORMAL).lanewise(LSHR, DROPPED_BITS));
      store(magnitude.or(bits.lanewise(LSHR, Short.SIZE).and(Short.MIN_VALUE)), to, at + i);
    }
    return end;
  }

  private static boolean hasNaN(IntVector bits) {
    return bits.and(MAGNITUDE).compare(GT, INFINITY).anyTrue();
  }

  /** Extends the sign. */
  private static IntVector load(short[] from, int index) {
    return (IntVector) ShortVector.fromArray(SHORTS, from, index).convertShape(S2I, INTS, 0);
  }

  private static void store(IntVector bits, short[] to, int index) {
    ((ShortVector) bits.convertShape(I2S, SHORTS, 0)).intoArray(to, index);
  }
}
