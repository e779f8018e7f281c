package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT8;
import static org.isotensor.DType.UINT8;
import static org.isotensor.Layout.COLUMN_MAJOR;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class NarrowDataTest extends CoreTestBase {
  private static final Shape PAIR = Shape.of(2);

  @Test
  void theNamedDTypeSaysWhatBitsMean() {
    short[] bits = {0x3c00, (short) 0xc000};
    byte[] bytes = {-1, 2};

    assertThat(k.tensorAs(bits, PAIR, FLOAT16).toFloatArray()).containsExactly(1, -2);
    assertThat(k.tensorAs(bits, PAIR, BFLOAT16).toFloatArray()).containsExactly(0x1p-7f, -2);
    assertThat(k.tensorAs(bytes, PAIR, INT8).toLongArray()).containsExactly(-1, 2);
    assertThat(k.tensorAs(bytes, PAIR, UINT8).toFloatArray()).containsExactly(255, 2);
    assertThat(k.tensorAs(bytes, PAIR, UINT8)).hasToString("Tensor(uint8 [2] on test) [255, 2]");
    assertThat(k.tensorAs(bits, PAIR, FLOAT16))
        .hasToString("Tensor(float16 [2] on test) [1.0, -2.0]");
  }

  @Test
  void aByteBufferAloneIsStillBool() {
    assertThat(k.tensor(ByteBuffer.wrap(new byte[] {0, 1}), PAIR).dtype()).isEqualTo(BOOL);
    assertRefused(() -> k.tensor(ByteBuffer.wrap(new byte[] {0, 2}), PAIR), "use tensorAs");
    assertRefused(() -> k.tensor(ShortBuffer.allocate(2), PAIR), "use tensorAs");
    assertRefused(() -> k.tensorAs(new byte[] {0, 2}, PAIR, BOOL), "bytes other than 0 and 1");
  }

  @Test
  void valuesAreRoundedOnTheWayInWithoutAWideTensor() {
    float[] values = new float[200_000];
    values[values.length - 1] = 0.1f;

    Tensor x = k.tensorAs(values, Shape.of(values.length), BFLOAT16);

    assertThat(k.peakBytes()).isEqualTo(2L * values.length);
    assertThat(x.toShortArray()).startsWith(0).endsWith(0x3dcd);
  }

  @Test
  void bothLayoutsGoInAndOut() {
    FloatBuffer columns = FloatBuffer.wrap(new float[] {9, 1, 4, 2, 5, 3, 6}).position(1);
    Tensor x = k.tensorAs(columns, Shape.of(2, 3), FLOAT16, COLUMN_MAJOR);
    ShortBuffer bits = ShortBuffer.wrap(x.toShortArray(COLUMN_MAJOR));

    assertThat(x.toFloatArray()).containsExactly(1, 2, 3, 4, 5, 6);
    assertThat(columns.position()).isOne();
    assertThat(k.tensorAs(bits, x.shape(), FLOAT16, COLUMN_MAJOR).toShortArray())
        .isEqualTo(x.toShortArray());
    assertThat(x.cast(UINT8).toByteArray(COLUMN_MAJOR)).containsExactly(1, 4, 2, 5, 3, 6);
  }

  @Test
  void piecesAndCopiesKeepBytesAboveOne() {
    Tensor x = k.tensorFrom(PAIR, UINT8, sink -> sink.put(ByteBuffer.wrap(new byte[] {-1, 7})));
    ByteBuffer last = ByteBuffer.allocate(1);

    x.copyTo(k).read(1, last);

    assertThat(x.toIntArray()).containsExactly(255, 7);
    assertThat(last.array()).containsExactly(7);
  }

  @Test
  void theDigestIsThatOfTheValues() {
    Tensor x = k.tensorAs(new float[] {0.1f, -3}, PAIR, BFLOAT16);

    assertThat(x.digest()).isEqualTo(x.cast(FLOAT32).digest());
  }

  @Test
  void dataThatDoesNotFitIsRefused() {
    Tensor half = k.constant(1, PAIR, FLOAT16);

    assertRefused(
        () -> k.tensorAs(new int[] {255, 256}, PAIR, UINT8),
        "tensorAs: element 1 of data is 256, expected 0 to 255 for uint8");
    assertRefused(
        () -> k.tensorAs(new short[2], PAIR, FLOAT32),
        "tensorAs: data is a buffer of shorts, expected floats for float32");
    assertRefused(
        () -> k.tensorAs(ByteBuffer.allocateDirect(4), PAIR, BFLOAT16),
        "tensorAs: data is a buffer of bytes, expected shorts for bfloat16");
    assertRefused(() -> k.tensorAs(new short[3], PAIR, FLOAT16), "the length of data is 3");
    assertRefused(() -> k.constant(-1, PAIR, UINT8), "a value that uint8 holds exactly");
    assertRefused(() -> half.read(FloatBuffer.allocate(2)), "read: target is a buffer of floats");
    assertRefused(half::toIntArray, "toIntArray: the tensor's dtype is float16");
    assertRefused(half::toByteArray, "expected one of [bool, int8, uint8]; use cast");
    assertRefused(half.cast(INT8)::toShortArray, "expected one of [float16, bfloat16]; use cast");
    assertThatNullPointerException()
        .isThrownBy(() -> k.tensorAs((short[]) null, PAIR, FLOAT16))
        .withMessage("tensorAs: data is null");
  }

  private static void assertRefused(ThrowingCallable call, String words) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(words);
  }
}
