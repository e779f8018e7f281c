package org.isotensor.internal.generator;

import static org.isotensor.internal.generator.Normal32.EPSILON_BITS;
import static org.isotensor.internal.generator.Normal32.INTEGER_BIAS;
import static org.isotensor.internal.generator.Normal32.INTEGER_BIAS_BITS;
import static org.isotensor.internal.generator.Normal32.L0;
import static org.isotensor.internal.generator.Normal32.L1;
import static org.isotensor.internal.generator.Normal32.L2;
import static org.isotensor.internal.generator.Normal32.L3;
import static org.isotensor.internal.generator.Normal32.MINUS_TWO_LN_2;
import static org.isotensor.internal.generator.Normal32.S0;
import static org.isotensor.internal.generator.Normal32.S1;
import static org.isotensor.internal.generator.Normal32.S2;
import static org.isotensor.internal.generator.Normal32.S3;
import static org.isotensor.internal.generator.Normal32.S4;
import static org.isotensor.internal.generator.Normal32.SQRT_HALF_BITS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.isotensor.random.Distribution;

/**
 * {@link Normal32} on the Vector API, which can read floats as ints without a trip through memory.
 * The loops run on to the end of a vector, so the capacity must be a multiple of 64.
 */
final class VectorNormal32 extends Float32Decoder {
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  // The values of 1 + u1 at which the sine and the cosine are least.
  private static final float SINE_TROUGH = 1.75f;
  private static final float COSINE_TROUGH = 1.5f;

  private final float mean;
  private final float stddev;
  private final float[] radii;

  VectorNormal32(Distribution.Normal normal, int capacity) {
    super(capacity);
    mean = (float) normal.mean();
    stddev = (float) normal.stddev();
    radii = new float[capacity];
  }

  /** Narrower vectors gain nothing over the loops that the compiler vectorizes itself. */
  static boolean hasWideVectors() {
    return FLOATS.vectorBitSize() >= 256;
  }

  @Override
  void decodeInto(Blocks blocks, float[] values, int at) {
    boxMuller(blocks.word0, blocks.word1, blocks.count());
    boxMuller(blocks.word2, blocks.word3, blocks.count());
    blocks.interleave(values, at);
  }

  private void boxMuller(int[] first, int[] second, int count) {
    findRadii(first, count);
    project(second, SINE_TROUGH, first, count);
    project(second, COSINE_TROUGH, second, count);
  }

  private void findRadii(int[] words, int count) {
    for (int i = 0; i < count; i += INTS.length()) {
      IntVector shifted =
          onePlusUniforms(words, i)
              .sub(1f)
              .reinterpretAsInts()
              .max(EPSILON_BITS)
              .sub(SQRT_HALF_BITS);
      FloatVector mantissa = shifted.and(Blocks.MANTISSA).add(SQRT_HALF_BITS).reinterpretAsFloats();
      FloatVector exponent =
          shifted
              .lanewise(VectorOperators.ASHR, 23)
              .add(INTEGER_BIAS_BITS)
              .reinterpretAsFloats()
              .sub(INTEGER_BIAS);
      FloatVector s = mantissa.sub(1f).div(mantissa.add(1f));
      FloatVector t = s.mul(s);
      FloatVector log = t.mul(L3).add(L2).mul(t).add(L1).mul(t).add(L0).mul(s);
      log.add(exponent.mul(MINUS_TWO_LN_2)).sqrt().intoArray(radii, i);
    }
  }

  private void project(int[] words, float trough, int[] valueBits, int count) {
    for (int i = 0; i < count; i += INTS.length()) {
      FloatVector x = onePlusUniforms(words, i).sub(trough).abs().sub(0.5f).abs().neg().add(0.25f);
      FloatVector t = x.mul(x);
      FloatVector sine = t.mul(S4).add(S3).mul(t).add(S2).mul(t).add(S1).mul(t).add(S0).mul(x);
      FloatVector value = sine.mul(FloatVector.fromArray(FLOATS, radii, i)).mul(stddev).add(mean);
      value.reinterpretAsInts().intoArray(valueBits, i);
    }
  }

  private static FloatVector onePlusUniforms(int[] words, int offset) {
    return IntVector.fromArray(INTS, words, offset)
        .and(Blocks.MANTISSA)
        .or(Blocks.ONE_BITS)
        .reinterpretAsFloats();
  }
}
