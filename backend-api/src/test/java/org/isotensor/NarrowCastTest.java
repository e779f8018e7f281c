package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.DType.INT8;
import static org.isotensor.DType.UINT8;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NarrowCastTest extends CoreTestBase {
  private static final int PATTERNS = 1 << 16;
  private static final int SIGN = 0x8000;

  /** A 16-bit float as its standard defines it, with none of the library's bit tricks. */
  enum Format {
    HALF(FLOAT16, 10),
    BRAIN(BFLOAT16, 7);

    final DType dtype;
    final int fractionBits;

    Format(DType dtype, int fractionBits) {
      this.dtype = dtype;
      this.fractionBits = fractionBits;
    }

    int infinity() {
      return SIGN - (1 << fractionBits);
    }

    /** Takes the bits of infinity for the next power of two, which rounding does too. */
    double magnitude(int bits) {
      int exponent = bits >> fractionBits;
      int fraction = bits % (1 << fractionBits);
      int bias = (infinity() >> fractionBits) / 2;
      double significand = exponent == 0 ? fraction : fraction + (1 << fractionBits);
      return Math.scalb(significand, Math.max(1, exponent) - bias - fractionBits);
    }

    double value(int bits) {
      int size = bits % SIGN;
      double special = size == infinity() ? Double.POSITIVE_INFINITY : Double.NaN;
      return (bits < SIGN ? 1 : -1) * (size < infinity() ? magnitude(size) : special);
    }

    /** Returns the number half-way from these bits to the next. */
    double tie(int bits) {
      return (magnitude(bits) + magnitude(bits + 1)) / 2;
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyValueWidensExactly(Format format) {
    double[] values = IntStream.range(0, PATTERNS).mapToDouble(format::value).toArray();
    Tensor all = everyValue(format);

    assertThat(Arrays.mismatch(all.toDoubleArray(), values)).isEqualTo(-1);
    assertThat(Arrays.mismatch(all.cast(FLOAT32).toDoubleArray(), values)).isEqualTo(-1);
    assertThat(Arrays.mismatch(all.cast(FLOAT64).toDoubleArray(), values)).isEqualTo(-1);
    assertThat(all.cast(FLOAT32).cast(format.dtype).toShortArray()).isEqualTo(all.toShortArray());
  }

  @ParameterizedTest
  @EnumSource
  void everyValueCastsToTheOtherDTypesAsItsDoubleDoes(Format format) {
    Tensor all = everyValue(format);
    for (DType target : new DType[] {FLOAT16, BFLOAT16, INT8, UINT8, INT32, INT64, BOOL}) {
      assertThat(all.cast(target).digest())
          .as("to %s", target)
          .isEqualTo(all.cast(FLOAT64).cast(target).digest());
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyTieGoesToEvenAndItsNeighboursToTheNearerValue(Format format) {
    int[] below = IntStream.range(0, format.infinity()).toArray();
    int[] above = IntStream.of(below).map(bits -> bits + 1).toArray();
    int[] even = IntStream.of(below).map(bits -> bits + bits % 2).toArray();
    for (int sign : new int[] {1, -1}) {
      for (DType source : new DType[] {FLOAT32, FLOAT64}) {
        DoubleUnaryOperator down =
            source == FLOAT32 ? x -> Math.nextDown((float) x) : Math::nextDown;
        DoubleUnaryOperator up = source == FLOAT32 ? x -> Math.nextUp((float) x) : Math::nextUp;
        assertThat(nearTies(format, source, sign, down)).isEqualTo(signed(sign, below));
        assertThat(nearTies(format, source, sign, x -> x)).isEqualTo(signed(sign, even));
        assertThat(nearTies(format, source, sign, up)).isEqualTo(signed(sign, above));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void integersBesideATieRoundOnce(Format format) {
    int[] below =
        IntStream.range(0, format.infinity())
            .filter(
                bits -> format.tie(bits) > 4 << format.fractionBits && format.tie(bits) < 0x1p63)
            .toArray();
    for (int sign : new int[] {1, -1}) {
      for (int beside = -1; beside <= 1; beside++) {
        int step = beside;
        long[] values =
            IntStream.of(below)
                .mapToLong(bits -> sign * ((long) format.tie(bits) + step))
                .toArray();
        int[] nearest =
            IntStream.of(below)
                .map(bits -> bits + (step == 0 ? bits % 2 : Math.max(0, step)))
                .toArray();

        assertThat(k.tensor(values, Shape.of(values.length)).cast(format.dtype).toShortArray())
            .isEqualTo(signed(sign, nearest));
      }
    }
  }

  @Test
  void scalarsAndInt32RoundOnce() {
    int aboveTie = (1 << 30) + (1 << 22) + 1;
    long farAboveTie = (1L << 60) + (1L << 52) + 1;

    assertThat(k.tensor(new int[] {aboveTie}, Shape.of()).cast(BFLOAT16).toFloat())
        .isEqualTo(0x1.02p30f);
    assertThat(k.constant(farAboveTie, Shape.of(), BFLOAT16).toFloat()).isEqualTo(0x1.02p60f);
    assertThat(k.constant(Long.MIN_VALUE, Shape.of(), BFLOAT16).toFloat()).isEqualTo(-0x1p63f);
    assertThat(k.constant(1 + 0x1p-11 + 0x1p-50, Shape.of(), FLOAT16).toFloat())
        .isEqualTo(1 + 0x1p-10f);
  }

  @ParameterizedTest
  @EnumSource
  void valuesBeyondTheRangeAndNaNKeepTheirKind(Format format) {
    double lowPayload = Double.longBitsToDouble(0x7ff0_0000_0000_0001L);
    double[] extremes = {1e300, -1e300, 1e-300, -1e-300, Double.NEGATIVE_INFINITY, lowPayload};
    float[] lowFloatPayload = {Float.intBitsToFloat(0x7f80_0001), Float.intBitsToFloat(-1)};
    float infinity = Float.POSITIVE_INFINITY;

    assertThat(k.tensor(extremes, Shape.of(6)).cast(format.dtype).toFloatArray())
        .isEqualTo(new float[] {infinity, -infinity, 0f, -0f, -infinity, Float.NaN});
    assertThat(k.tensorAs(lowFloatPayload, Shape.of(2), format.dtype).toFloatArray())
        .isEqualTo(new float[] {Float.NaN, Float.NaN});
  }

  @ParameterizedTest
  @EnumSource
  void limitsAreThoseOfTheFormat(Format format) {
    assertThat(format.dtype.largestFinite()).isEqualTo(format.magnitude(format.infinity() - 1));
    assertThat(format.dtype.smallestNormal()).isEqualTo(format.magnitude(1 << format.fractionBits));
    assertThat(format.dtype.epsilon()).isEqualTo(Math.scalb(1.0, -format.fractionBits));
  }

  @Test
  void floatsSaturateAndIntegersWrapInEightBits() {
    Tensor floats = k.tensor(new float[] {Float.NaN, -1.9f, 1.9f, 200, 1e10f, -1e10f}, Shape.of(6));
    Tensor longs = k.tensor(new long[] {-1, 200, 257, (1L << 40) + 3}, Shape.of(4));

    assertThat(floats.cast(INT8).toIntArray()).containsExactly(0, -1, 1, 127, 127, -128);
    assertThat(floats.cast(UINT8).toIntArray()).containsExactly(0, 0, 1, 200, 255, 0);
    assertThat(longs.cast(INT8).toIntArray()).containsExactly(-1, -56, 1, 3);
    assertThat(longs.cast(INT32).cast(UINT8).toIntArray()).containsExactly(255, 200, 1, 3);
    assertThat(longs.cast(INT8).cast(UINT8).toIntArray()).containsExactly(255, 200, 1, 3);
    assertThat(longs.cast(UINT8).cast(BFLOAT16).toFloatArray()).containsExactly(255, 200, 1, 3);
    assertThat(floats.cast(UINT8).cast(BOOL).cast(INT8).toByteArray())
        .containsExactly(0, 0, 1, 1, 1, 0);
  }

  private Tensor everyValue(Format format) {
    return k.tensorAs(
        signed(1, IntStream.range(0, PATTERNS).toArray()), Shape.of(PATTERNS), format.dtype);
  }

  private short[] nearTies(Format format, DType source, int sign, DoubleUnaryOperator move) {
    DoubleStream ties = IntStream.range(0, format.infinity()).mapToDouble(format::tie);
    double[] values = ties.map(move).map(x -> sign * x).toArray();
    return k.tensor(values, Shape.of(values.length)).cast(source).cast(format.dtype).toShortArray();
  }

  private static short[] signed(int sign, int[] magnitudes) {
    short[] bits = new short[magnitudes.length];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = (short) (sign < 0 ? SIGN + magnitudes[i] : magnitudes[i]);
    }
    return bits;
  }
}
