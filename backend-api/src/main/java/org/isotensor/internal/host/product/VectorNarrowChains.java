package org.isotensor.internal.host.product;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static org.isotensor.internal.host.product.VectorWords.BYTES;
import static org.isotensor.internal.host.product.VectorWords.INTS;
import static org.isotensor.internal.host.product.VectorWords.LANES;
import static org.isotensor.internal.host.product.VectorWords.PITCH;
import static org.isotensor.internal.host.product.VectorWords.VECTOR;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;
import org.isotensor.DType;

/**
 * Gives each row of a group a lane in one of four vectors, whose chains hide each other's latency.
 * No method takes or returns a vector, since one that the JIT did not inline would box it.
 */
final class VectorNarrowChains implements NarrowChains {
  private static final VectorSpecies<Float> FLOATS = INTS.withLanes(float.class);
  private static final int UPPER_HALF = 0xffff0000;
  private static final int ROWS = RUN * LANES;

  /** A load that starts a few bytes early brings the lower part of each word to its lane's top. */
  private static final int MARGIN = 16;

  private VectorNarrowChains() {}

  /** Returns the interface, so that a caller does not load this class before it calls. */
  static NarrowChains create() {
    return new VectorNarrowChains();
  }

  @Override
  public int streams() {
    return LANES;
  }

  @Override
  public double cost(int bytesOfWeight, int columns) {
    return (bytesOfWeight + 1.2 * columns) / LANES;
  }

  @Override
  public void add(Sheet heads, int pitch, Sheet columns, float[] sums, Workspace space) {
    DType dtype = heads.elements().dtype();
    int length = heads.columns();
    int perWord = Integer.BYTES / dtype.byteSize();
    byte[] words = (byte[]) space.words.sheet(1 + length / perWord, PITCH, PITCH).array();
    for (int i = 0; i < RUN; i++) {
      VectorWords.transpose(
          heads.array(),
          heads.origin() + i * pitch,
          heads.rowStride(),
          length,
          words,
          MARGIN + i * VECTOR);
    }
    float[] x = (float[]) columns.array();
    float[] chains = (float[]) space.band.sheet(1, ROWS, ROWS).array();
    float[] widened = (float[]) space.factors.sheet(Route.CHAIN, ROWS, ROWS).array();
    for (int done = 0; done < length; done += Route.CHAIN) {
      int depth = Math.min(Route.CHAIN, length - done);
      int start = MARGIN + done / perWord * PITCH;
      if (dtype == DType.FLOAT16) {
        widenFloat16(words, start, depth, widened);
      }
      for (int j = 0; j < columns.rows(); j++) {
        int from = columns.start(j) + done;
        switch (dtype) {
          case INT8 -> runInt8(words, start, x, from, depth, chains);
          case BFLOAT16 -> runBFloat16(words, start, x, from, depth, chains);
          default -> runFloats(widened, x, from, depth, chains);
        }
        for (int i = 0; i < ROWS; i++) {
          sums[j * ROWS + i] += chains[i];
        }
      }
    }
  }

  private static void runInt8(
      byte[] words, int start, float[] x, int from, int depth, float[] chains) {
    FloatVector c0 = FloatVector.zero(FLOATS);
    FloatVector c1 = c0;
    FloatVector c2 = c0;
    FloatVector c3 = c0;
    for (int p = 0; p < depth; p += 2) {
      int at = start + (p >> 2) * PITCH + (p & 3) - 3;
      FloatVector factor = FloatVector.broadcast(FLOATS, x[from + p]);
      IntVector w0 = ByteVector.fromArray(BYTES, words, at).reinterpretAsInts();
      IntVector w1 = ByteVector.fromArray(BYTES, words, at + VECTOR).reinterpretAsInts();
      IntVector w2 = ByteVector.fromArray(BYTES, words, at + 2 * VECTOR).reinterpretAsInts();
      IntVector w3 = ByteVector.fromArray(BYTES, words, at + 3 * VECTOR).reinterpretAsInts();
      c0 = ((FloatVector) w0.lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, c0);
      c1 = ((FloatVector) w1.lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, c1);
      c2 = ((FloatVector) w2.lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, c2);
      c3 = ((FloatVector) w3.lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, c3);
      factor = FloatVector.broadcast(FLOATS, x[from + p + 1]);
      w0 = ByteVector.fromArray(BYTES, words, at + 1).reinterpretAsInts();
      w1 = ByteVector.fromArray(BYTES, words, at + 1 + VECTOR).reinterpretAsInts();
      w2 = ByteVector.fromArray(BYTES, words, at + 1 + 2 * VECTOR).reinterpretAsInts();
      w3 = ByteVector.fromArray(BYTES, words, at + 1 + 3 * VECTOR).reinterpretAsInts();
      c0 = ((FloatVector) w0.lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, c0);
      c1 = ((FloatVector) w1.lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, c1);
      c2 = ((FloatVector) w2.lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, c2);
      c3 = ((FloatVector) w3.lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, c3);
    }
    c0.intoArray(chains, 0);
    c1.intoArray(chains, LANES);
    c2.intoArray(chains, 2 * LANES);
    c3.intoArray(chains, 3 * LANES);
  }

  private static void runBFloat16(
      byte[] words, int start, float[] x, int from, int depth, float[] chains) {
    FloatVector c0 = FloatVector.zero(FLOATS);
    FloatVector c1 = c0;
    FloatVector c2 = c0;
    FloatVector c3 = c0;
    for (int p = 0; p < depth; p += 2) {
      int at = start + p * (PITCH / 2);
      IntVector w0 = ByteVector.fromArray(BYTES, words, at).reinterpretAsInts();
      IntVector w1 = ByteVector.fromArray(BYTES, words, at + VECTOR).reinterpretAsInts();
      IntVector w2 = ByteVector.fromArray(BYTES, words, at + 2 * VECTOR).reinterpretAsInts();
      IntVector w3 = ByteVector.fromArray(BYTES, words, at + 3 * VECTOR).reinterpretAsInts();
      FloatVector factor = FloatVector.broadcast(FLOATS, x[from + p]);
      c0 = w0.lanewise(LSHL, 16).reinterpretAsFloats().fma(factor, c0);
      c1 = w1.lanewise(LSHL, 16).reinterpretAsFloats().fma(factor, c1);
      c2 = w2.lanewise(LSHL, 16).reinterpretAsFloats().fma(factor, c2);
      c3 = w3.lanewise(LSHL, 16).reinterpretAsFloats().fma(factor, c3);
      factor = FloatVector.broadcast(FLOATS, x[from + p + 1]);
      c0 = w0.and(UPPER_HALF).reinterpretAsFloats().fma(factor, c0);
      c1 = w1.and(UPPER_HALF).reinterpretAsFloats().fma(factor, c1);
      c2 = w2.and(UPPER_HALF).reinterpretAsFloats().fma(factor, c2);
      c3 = w3.and(UPPER_HALF).reinterpretAsFloats().fma(factor, c3);
    }
    c0.intoArray(chains, 0);
    c1.intoArray(chains, LANES);
    c2.intoArray(chains, 2 * LANES);
    c3.intoArray(chains, 3 * LANES);
  }

  private static void runFloats(float[] weights, float[] x, int from, int depth, float[] chains) {
    FloatVector c0 = FloatVector.zero(FLOATS);
    FloatVector c1 = c0;
    FloatVector c2 = c0;
    FloatVector c3 = c0;
    for (int p = 0; p < depth; p++) {
      FloatVector factor = FloatVector.broadcast(FLOATS, x[from + p]);
      c0 = FloatVector.fromArray(FLOATS, weights, p * ROWS).fma(factor, c0);
      c1 = FloatVector.fromArray(FLOATS, weights, p * ROWS + LANES).fma(factor, c1);
      c2 = FloatVector.fromArray(FLOATS, weights, p * ROWS + 2 * LANES).fma(factor, c2);
      c3 = FloatVector.fromArray(FLOATS, weights, p * ROWS + 3 * LANES).fma(factor, c3);
    }
    c0.intoArray(chains, 0);
    c1.intoArray(chains, LANES);
    c2.intoArray(chains, 2 * LANES);
    c3.intoArray(chains, 3 * LANES);
  }

  /**
   * Under an exponent that starts with 111, the bits read as 2^112 times the magnitude, and
   * infinities and NaN as themselves. A subnormal has then gained a leading 1. Taking that off
   * gives the smaller number for subnormals alone, and no step meets a slow subnormal float32.
   */
  private static void widenFloat16(byte[] words, int start, int depth, float[] weights) {
    FloatVector twice = FloatVector.broadcast(FLOATS, 0x1p-111f);
    FloatVector leadingOne = FloatVector.broadcast(FLOATS, -0x1p-14f);
    for (int p = 0; p < depth; p++) {
      int from = start + (p >> 1) * PITCH + 2 * (p & 1) - 2;
      for (int i = 0; i < RUN; i++) {
        IntVector bits = ByteVector.fromArray(BYTES, words, from + i * VECTOR).reinterpretAsInts();
        FloatVector large =
            bits.lanewise(ASHR, 3).and(0x0fffe000).or(0x70000000).reinterpretAsFloats();
        large
            .mul(0x1p-112f)
            .reinterpretAsInts()
            .min(large.fma(twice, leadingOne).reinterpretAsInts())
            .or(bits.and(Integer.MIN_VALUE))
            .reinterpretAsFloats()
            .intoArray(weights, p * ROWS + i * LANES);
      }
    }
  }
}
