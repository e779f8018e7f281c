package org.isotensor.internal.host.product;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Transposes rows of narrow elements as words of 32 bits, so that each row gets one vector lane.
 *
 * <p>JDK 17 compiles shuffles of two vectors badly, so this needs none. The upper four rows are
 * loaded from 16 bytes earlier, which puts their words in the upper lanes. One swap of pairs and
 * shifts of 64 bits then transpose each half. The unused lanes of a load lie between the first row
 * and the last, so they are in the array too.
 *
 * <p>The words are kept as shorts. With stores to bytes, the JIT would load the masks again in
 * every pass, since it cannot tell their arrays from those. The loops for shorts and bytes share no
 * helper, which would have to take vectors.
 */
final class VectorWords {
  /** Wider vectors would take as many loads for each word, and all of them across cache lines. */
  static final VectorSpecies<Integer> INTS =
      IntVector.SPECIES_PREFERRED.vectorBitSize() >= 256
          ? IntVector.SPECIES_256
          : IntVector.SPECIES_128;

  static final int LANES = INTS.length();

  static final VectorSpecies<Short> SHORTS = INTS.withLanes(short.class);
  static final int VECTOR = SHORTS.length();

  /** The shorts from one word of a row to its next. */
  static final int PITCH = NarrowChains.RUN * VECTOR;

  private static final VectorSpecies<Long> LONGS = INTS.withLanes(long.class);
  private static final VectorSpecies<Byte> BYTES = INTS.withLanes(byte.class);
  private static final VectorMask<Integer> ODD_LANES = VectorMask.fromLong(INTS, 0b10101010);
  private static final VectorMask<Integer> ODD_PAIRS = VectorMask.fromLong(INTS, 0b11001100);
  private static final VectorMask<Integer> UPPER_HALF = VectorMask.fromLong(INTS, 0b11110000);
  private static final VectorShuffle<Integer> SWAP_PAIRS = VectorShuffle.fromOp(INTS, i -> i ^ 2);

  private VectorWords() {}

  /** Takes {@link #LANES} rows, {@code stride} apart, of {@code length} shorts or bytes. */
  static void transpose(Object rows, int start, int stride, int length, short[] words, int at) {
    if (rows instanceof short[] shorts) {
      transpose(shorts, start, stride, length, words, at);
    } else {
      transpose((byte[]) rows, start, stride, length, words, at);
    }
  }

  private static void transpose(
      short[] rows, int row0, int stride, int length, short[] words, int at) {
    int step = NarrowChains.STEP / Short.BYTES;
    int row1 = row0 + stride;
    int row2 = row1 + stride;
    int row3 = row2 + stride;
    int row4 = row3 + stride - step;
    int row5 = row4 + stride;
    int row6 = row5 + stride;
    int row7 = row6 + stride;
    for (int i = 0; i < length; i += step) {
      Vector<Integer> a = ShortVector.fromArray(SHORTS, rows, i + row0).reinterpretShape(INTS, 0);
      Vector<Integer> b = ShortVector.fromArray(SHORTS, rows, i + row1).reinterpretShape(INTS, 0);
      Vector<Integer> c = ShortVector.fromArray(SHORTS, rows, i + row2).reinterpretShape(INTS, 0);
      Vector<Integer> d = ShortVector.fromArray(SHORTS, rows, i + row3).reinterpretShape(INTS, 0);
      if (LANES == 8) {
        a =
            a.blend(
                ShortVector.fromArray(SHORTS, rows, i + row4).reinterpretShape(INTS, 0),
                UPPER_HALF);
        b =
            b.blend(
                ShortVector.fromArray(SHORTS, rows, i + row5).reinterpretShape(INTS, 0),
                UPPER_HALF);
        c =
            c.blend(
                ShortVector.fromArray(SHORTS, rows, i + row6).reinterpretShape(INTS, 0),
                UPPER_HALF);
        d =
            d.blend(
                ShortVector.fromArray(SHORTS, rows, i + row7).reinterpretShape(INTS, 0),
                UPPER_HALF);
      }
      Vector<Integer> ac = c.blend(a, ODD_PAIRS).rearrange(SWAP_PAIRS);
      Vector<Integer> bd = d.blend(b, ODD_PAIRS).rearrange(SWAP_PAIRS);
      a = a.blend(ac, ODD_PAIRS);
      b = b.blend(bd, ODD_PAIRS);
      c = ac.blend(c, ODD_PAIRS);
      d = bd.blend(d, ODD_PAIRS);
      int to = at + i * (4 * PITCH / step);
      ((ShortVector)
              a.blend(
                      b.reinterpretShape(LONGS, 0).lanewise(LSHL, 32).reinterpretShape(INTS, 0),
                      ODD_LANES)
                  .reinterpretShape(SHORTS, 0))
          .intoArray(words, to);
      ((ShortVector)
              a.reinterpretShape(LONGS, 0)
                  .lanewise(LSHR, 32)
                  .reinterpretShape(INTS, 0)
                  .blend(b, ODD_LANES)
                  .reinterpretShape(SHORTS, 0))
          .intoArray(words, to + PITCH);
      ((ShortVector)
              c.blend(
                      d.reinterpretShape(LONGS, 0).lanewise(LSHL, 32).reinterpretShape(INTS, 0),
                      ODD_LANES)
                  .reinterpretShape(SHORTS, 0))
          .intoArray(words, to + 2 * PITCH);
      ((ShortVector)
              c.reinterpretShape(LONGS, 0)
                  .lanewise(LSHR, 32)
                  .reinterpretShape(INTS, 0)
                  .blend(d, ODD_LANES)
                  .reinterpretShape(SHORTS, 0))
          .intoArray(words, to + 3 * PITCH);
    }
  }

  private static void transpose(
      byte[] rows, int row0, int stride, int length, short[] words, int at) {
    int step = NarrowChains.STEP / Byte.BYTES;
    int row1 = row0 + stride;
    int row2 = row1 + stride;
    int row3 = row2 + stride;
    int row4 = row3 + stride - step;
    int row5 = row4 + stride;
    int row6 = row5 + stride;
    int row7 = row6 + stride;
    for (int i = 0; i < length; i += step) {
      Vector<Integer> a = ByteVector.fromArray(BYTES, rows, i + row0).reinterpretShape(INTS, 0);
      Vector<Integer> b = ByteVector.fromArray(BYTES, rows, i + row1).reinterpretShape(INTS, 0);
      Vector<Integer> c = ByteVector.fromArray(BYTES, rows, i + row2).reinterpretShape(INTS, 0);
      Vector<Integer> d = ByteVector.fromArray(BYTES, rows, i + row3).reinterpretShape(INTS, 0);
      if (LANES == 8) {
        a =
            a.blend(
                ByteVector.fromArray(BYTES, rows, i + row4).reinterpretShape(INTS, 0), UPPER_HALF);
        b =
            b.blend(
                ByteVector.fromArray(BYTES, rows, i + row5).reinterpretShape(INTS, 0), UPPER_HALF);
        c =
            c.blend(
                ByteVector.fromArray(BYTES, rows, i + row6).reinterpretShape(INTS, 0), UPPER_HALF);
        d =
            d.blend(
                ByteVector.fromArray(BYTES, rows, i + row7).reinterpretShape(INTS, 0), UPPER_HALF);
      }
      Vector<Integer> ac = c.blend(a, ODD_PAIRS).rearrange(SWAP_PAIRS);
      Vector<Integer> bd = d.blend(b, ODD_PAIRS).rearrange(SWAP_PAIRS);
      a = a.blend(ac, ODD_PAIRS);
      b = b.blend(bd, ODD_PAIRS);
      c = ac.blend(c, ODD_PAIRS);
      d = bd.blend(d, ODD_PAIRS);
      int to = at + i * (4 * PITCH / step);
      ((ShortVector)
              a.blend(
                      b.reinterpretShape(LONGS, 0).lanewise(LSHL, 32).reinterpretShape(INTS, 0),
                      ODD_LANES)
                  .reinterpretShape(SHORTS, 0))
          .intoArray(words, to);
      ((ShortVector)
              a.reinterpretShape(LONGS, 0)
                  .lanewise(LSHR, 32)
                  .reinterpretShape(INTS, 0)
                  .blend(b, ODD_LANES)
                  .reinterpretShape(SHORTS, 0))
          .intoArray(words, to + PITCH);
      ((ShortVector)
              c.blend(
                      d.reinterpretShape(LONGS, 0).lanewise(LSHL, 32).reinterpretShape(INTS, 0),
                      ODD_LANES)
                  .reinterpretShape(SHORTS, 0))
          .intoArray(words, to + 2 * PITCH);
      ((ShortVector)
              c.reinterpretShape(LONGS, 0)
                  .lanewise(LSHR, 32)
                  .reinterpretShape(INTS, 0)
                  .blend(d, ODD_LANES)
                  .reinterpretShape(SHORTS, 0))
          .intoArray(words, to + 3 * PITCH);
    }
  }
}
