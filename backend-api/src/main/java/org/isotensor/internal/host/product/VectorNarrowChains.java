package org.isotensor.internal.host.product;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.AND;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.FMA;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static org.isotensor.internal.host.product.VectorWords.INTS;
import static org.isotensor.internal.host.product.VectorWords.LANES;
import static org.isotensor.internal.host.product.VectorWords.PITCH;
import static org.isotensor.internal.host.product.VectorWords.SHORTS;
import static org.isotensor.internal.host.product.VectorWords.VECTOR;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorSpecies;
import org.isotensor.DType;

/**
 * Gives each row of a group a lane in one of four vectors, whose chains hide each other's latency.
 * No method takes or returns a vector, since one that the JIT did not inline would box it. JDK 17
 * also boxes them after a shorthand such as {@code fma} or {@code reinterpretAsInts}, whose type
 * profile all callers share. So this code and {@link VectorWords} use the long forms. A loop with
 * many more vector operations than these can outgrow what the JIT inlines at once, and is then
 * boxed in some runs.
 */
final class VectorNarrowChains implements NarrowChains {
  private static final VectorSpecies<Float> FLOATS = INTS.withLanes(float.class);
  private static final int UPPER_HALF = 0xffff0000;
  private static final int ROWS = RUN * LANES;

  /** A load that starts one short early brings the lower half of each word to its lane's top. */
  private static final int MARGIN = 8;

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
    short[] words = (short[]) space.words.sheet(1 + length / perWord, PITCH, PITCH).array();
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
        addTo(sums, j * ROWS, chains);
      }
    }
  }

  private static void addTo(float[] sums, int at, float[] chains) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector.fromArray(FLOATS, chains, i)
          .lanewise(ADD, FloatVector.fromArray(FLOATS, sums, at + i))
          .intoArray(sums, at + i);
    }
  }

  private static void runInt8(
      short[] words, int start, float[] x, int from, int depth, float[] chains) {
    Vector<Float> c0 = FloatVector.zero(FLOATS);
    Vector<Float> c1 = c0;
    Vector<Float> c2 = c0;
    Vector<Float> c3 = c0;
    for (int p = 0; p < depth; p++) {
      int at = start + (p >> 2) * PITCH;
      int toTop = 24 - 8 * (p & 3);
      FloatVector factor = FloatVector.broadcast(FLOATS, x[from + p]);
      c0 =
          ShortVector.fromArray(SHORTS, words, at)
              .reinterpretShape(INTS, 0)
              .lanewise(LSHL, toTop)
              .lanewise(ASHR, 24)
              .convertShape(I2F, FLOATS, 0)
              .lanewise(FMA, factor, c0);
      c1 =
          ShortVector.fromArray(SHORTS, words, at + VECTOR)
              .reinterpretShape(INTS, 0)
              .lanewise(LSHL, toTop)
              .lanewise(ASHR, 24)
              .convertShape(I2F, FLOATS, 0)
              .lanewise(FMA, factor, c1);
      c2 =
          ShortVector.fromArray(SHORTS, words, at + 2 * VECTOR)
              .reinterpretShape(INTS, 0)
              .lanewise(LSHL, toTop)
              .lanewise(ASHR, 24)
              .convertShape(I2F, FLOATS, 0)
              .lanewise(FMA, factor, c2);
      c3 =
          ShortVector.fromArray(SHORTS, words, at + 3 * VECTOR)
              .reinterpretShape(INTS, 0)
              .lanewise(LSHL, toTop)
              .lanewise(ASHR, 24)
              .convertShape(I2F, FLOATS, 0)
              .lanewise(FMA, factor, c3);
    }
    ((FloatVector) c0).intoArray(chains, 0);
    ((FloatVector) c1).intoArray(chains, LANES);
    ((FloatVector) c2).intoArray(chains, 2 * LANES);
    ((FloatVector) c3).intoArray(chains, 3 * LANES);
  }

  private static void runBFloat16(
      short[] words, int start, float[] x, int from, int depth, float[] chains) {
    Vector<Float> c0 = FloatVector.zero(FLOATS);
    Vector<Float> c1 = c0;
    Vector<Float> c2 = c0;
    Vector<Float> c3 = c0;
    for (int p = 0; p < depth; p += 2) {
      int at = start + p * (PITCH / 2);
      Vector<Integer> w0 = ShortVector.fromArray(SHORTS, words, at).reinterpretShape(INTS, 0);
      Vector<Integer> w1 =
          ShortVector.fromArray(SHORTS, words, at + VECTOR).reinterpretShape(INTS, 0);
      Vector<Integer> w2 =
          ShortVector.fromArray(SHORTS, words, at + 2 * VECTOR).reinterpretShape(INTS, 0);
      Vector<Integer> w3 =
          ShortVector.fromArray(SHORTS, words, at + 3 * VECTOR).reinterpretShape(INTS, 0);
      FloatVector factor = FloatVector.broadcast(FLOATS, x[from + p]);
      c0 = w0.lanewise(LSHL, 16).reinterpretShape(FLOATS, 0).lanewise(FMA, factor, c0);
      c1 = w1.lanewise(LSHL, 16).reinterpretShape(FLOATS, 0).lanewise(FMA, factor, c1);
      c2 = w2.lanewise(LSHL, 16).reinterpretShape(FLOATS, 0).lanewise(FMA, factor, c2);
      c3 = w3.lanewise(LSHL, 16).reinterpretShape(FLOATS, 0).lanewise(FMA, factor, c3);
      factor = FloatVector.broadcast(FLOATS, x[from + p + 1]);
      c0 = w0.lanewise(AND, UPPER_HALF).reinterpretShape(FLOATS, 0).lanewise(FMA, factor, c0);
      c1 = w1.lanewise(AND, UPPER_HALF).reinterpretShape(FLOATS, 0).lanewise(FMA, factor, c1);
      c2 = w2.lanewise(AND, UPPER_HALF).reinterpretShape(FLOATS, 0).lanewise(FMA, factor, c2);
      c3 = w3.lanewise(AND, UPPER_HALF).reinterpretShape(FLOATS, 0).lanewise(FMA, factor, c3);
    }
    ((FloatVector) c0).intoArray(chains, 0);
    ((FloatVector) c1).intoArray(chains, LANES);
    ((FloatVector) c2).intoArray(chains, 2 * LANES);
    ((FloatVector) c3).intoArray(chains, 3 * LANES);
  }

  private static void runFloats(float[] weights, float[] x, int from, int depth, float[] chains) {
    Vector<Float> c0 = FloatVector.zero(FLOATS);
    Vector<Float> c1 = c0;
    Vector<Float> c2 = c0;
    Vector<Float> c3 = c0;
    for (int p = 0; p < depth; p++) {
      FloatVector factor = FloatVector.broadcast(FLOATS, x[from + p]);
      c0 = FloatVector.fromArray(FLOATS, weights, p * ROWS).lanewise(FMA, factor, c0);
      c1 = FloatVector.fromArray(FLOATS, weights, p * ROWS + LANES).lanewise(FMA, factor, c1);
      c2 = FloatVector.fromArray(FLOATS, weights, p * ROWS + 2 * LANES).lanewise(FMA, factor, c2);
      c3 = FloatVector.fromArray(FLOATS, weights, p * ROWS + 3 * LANES).lanewise(FMA, factor, c3);
    }
    ((FloatVector) c0).intoArray(chains, 0);
    ((FloatVector) c1).intoArray(chains, LANES);
    ((FloatVector) c2).intoArray(chains, 2 * LANES);
    ((FloatVector) c3).intoArray(chains, 3 * LANES);
  }

  /**
   * Under an exponent that starts with 111, the bits read as 2^112 times the magnitude, and
   * infinities and NaN as themselves. A subnormal has then gained a leading 1. Taking that off
   * gives the smaller number for subnormals alone, and no step meets a slow subnormal float32.
   */
  private static void widenFloat16(short[] words, int start, int depth, float[] weights) {
    FloatVector twice = FloatVector.broadcast(FLOATS, 0x1p-111f);
    FloatVector leadingOne = FloatVector.broadcast(FLOATS, -0x1p-14f);
    for (int p = 0; p < depth; p++) {
      int from = start + (p >> 1) * PITCH + (p & 1) - 1;
      for (int i = 0; i < RUN; i++) {
        IntVector bits =
            (IntVector)
                ShortVector.fromArray(SHORTS, words, from + i * VECTOR).reinterpretShape(INTS, 0);
        IntVector magnitude = bits.lanewise(ASHR, 3).and(0x0fffe000).or(0x70000000);
        FloatVector large = (FloatVector) magnitude.reinterpretShape(FLOATS, 0);
        IntVector normal = (IntVector) large.mul(0x1p-112f).reinterpretShape(INTS, 0);
        Vector<Integer> subnormal =
            large.lanewise(FMA, twice, leadingOne).reinterpretShape(INTS, 0);
        IntVector value = normal.min(subnormal).or(bits.and(Integer.MIN_VALUE));
        ((FloatVector) value.reinterpretShape(FLOATS, 0)).intoArray(weights, p * ROWS + i * LANES);
      }
    }
  }
}
