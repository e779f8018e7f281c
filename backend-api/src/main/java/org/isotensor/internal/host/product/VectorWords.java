package org.isotensor.internal.host.product;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/**
 * Transposes rows of narrow elements as words of 32 bits, so that each row gets one vector lane.
 *
 * <p>It needs no shuffle, which JDK 17 compiles badly. A row is loaded from so much earlier that
 * its next two words arrive in the pair of lanes that it shares with one other row. Blends collect
 * those pairs, and shifts of 64 bits part them. The other lanes of a load lie between the first row
 * and the last, so they are in the array too.
 */
final class VectorWords {
  /** Wider vectors would take as many loads for each word, and all of them across cache lines. */
  static final VectorSpecies<Integer> INTS =
      IntVector.SPECIES_PREFERRED.vectorBitSize() >= 256
          ? IntVector.SPECIES_256
          : IntVector.SPECIES_128;

  static final int LANES = INTS.length();

  static final VectorSpecies<Byte> BYTES = INTS.withLanes(byte.class);
  static final int VECTOR = BYTES.length();

  /** The bytes from one word of a row to its next. */
  static final int PITCH = NarrowChains.RUN * VECTOR;

  private static final VectorSpecies<Short> SHORTS = INTS.withLanes(short.class);
  private static final VectorMask<Integer> ODD_LANES = VectorMask.fromLong(INTS, 0b10101010);
  private static final VectorMask<Integer> ODD_PAIRS = VectorMask.fromLong(INTS, 0b11001100);
  private static final VectorMask<Integer> UPPER_HALF = VectorMask.fromLong(INTS, 0b11110000);

  private VectorWords() {}

  /** Takes {@link #LANES} rows, {@code stride} apart, of {@code length} shorts or bytes. */
  static void transpose(Object rows, int start, int stride, int length, byte[] words, int at) {
    if (rows instanceof short[] shorts) {
      transpose(shorts, start, stride, length, words, at);
    } else {
      transpose((byte[]) rows, start, stride, length, words, at);
    }
  }

  private static void transpose(
      short[] rows, int row0, int stride, int length, byte[] words, int at) {
    int pair = Long.BYTES / Short.BYTES;
    int row1 = row0 + stride;
    int row2 = row1 + stride - pair;
    int row3 = row2 + stride;
    int row4 = row3 + stride - pair;
    int row5 = row4 + stride;
    int row6 = row5 + stride - pair;
    int row7 = row6 + stride;
    for (int i = 0; i < length; i += pair) {
      IntVector even =
          ShortVector.fromArray(SHORTS, rows, i + row0)
              .reinterpretAsInts()
              .blend(ShortVector.fromArray(SHORTS, rows, i + row2).reinterpretAsInts(), ODD_PAIRS);
      IntVector odd =
          ShortVector.fromArray(SHORTS, rows, i + row1)
              .reinterpretAsInts()
              .blend(ShortVector.fromArray(SHORTS, rows, i + row3).reinterpretAsInts(), ODD_PAIRS);
      if (LANES == 8) {
        even =
            even.blend(
                ShortVector.fromArray(SHORTS, rows, i + row4)
                    .reinterpretAsInts()
                    .blend(
                        ShortVector.fromArray(SHORTS, rows, i + row6).reinterpretAsInts(),
                        ODD_PAIRS),
                UPPER_HALF);
        odd =
            odd.blend(
                ShortVector.fromArray(SHORTS, rows, i + row5)
                    .reinterpretAsInts()
                    .blend(
                        ShortVector.fromArray(SHORTS, rows, i + row7).reinterpretAsInts(),
                        ODD_PAIRS),
                UPPER_HALF);
      }
      int to = at + i * (2 * PITCH / pair);
      even.blend(odd.reinterpretAsLongs().lanewise(LSHL, 32).reinterpretAsInts(), ODD_LANES)
          .reinterpretAsBytes()
          .intoArray(words, to);
      even.reinterpretAsLongs()
          .lanewise(LSHR, 32)
          .reinterpretAsInts()
          .blend(odd, ODD_LANES)
          .reinterpretAsBytes()
          .intoArray(words, to + PITCH);
    }
  }

  private static void transpose(
      byte[] rows, int row0, int stride, int length, byte[] words, int at) {
    int pair = Long.BYTES / Byte.BYTES;
    int row1 = row0 + stride;
    int row2 = row1 + stride - pair;
    int row3 = row2 + stride;
    int row4 = row3 + stride - pair;
    int row5 = row4 + stride;
    int row6 = row5 + stride - pair;
    int row7 = row6 + stride;
    for (int i = 0; i < length; i += pair) {
      IntVector even =
          ByteVector.fromArray(BYTES, rows, i + row0)
              .reinterpretAsInts()
              .blend(ByteVector.fromArray(BYTES, rows, i + row2).reinterpretAsInts(), ODD_PAIRS);
      IntVector odd =
          ByteVector.fromArray(BYTES, rows, i + row1)
              .reinterpretAsInts()
              .blend(ByteVector.fromArray(BYTES, rows, i + row3).reinterpretAsInts(), ODD_PAIRS);
      if (LANES == 8) {
        even =
            even.blend(
                ByteVector.fromArray(BYTES, rows, i + row4)
                    .reinterpretAsInts()
                    .blend(
                        ByteVector.fromArray(BYTES, rows, i + row6).reinterpretAsInts(), ODD_PAIRS),
                UPPER_HALF);
        odd =
            odd.blend(
                ByteVector.fromArray(BYTES, rows, i + row5)
                    .reinterpretAsInts()
                    .blend(
                        ByteVector.fromArray(BYTES, rows, i + row7).reinterpretAsInts(), ODD_PAIRS),
                UPPER_HALF);
      }
      int to = at + i * (2 * PITCH / pair);
      even.blend(odd.reinterpretAsLongs().lanewise(LSHL, 32).reinterpretAsInts(), ODD_LANES)
          .reinterpretAsBytes()
          .intoArray(words, to);
      even.reinterpretAsLongs()
          .lanewise(LSHR, 32)
          .reinterpretAsInts()
          .blend(odd, ODD_LANES)
          .reinterpretAsBytes()
          .intoArray(words, to + PITCH);
    }
  }
}
