package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;

import org.junit.jupiter.api.Test;

class DTypeTest {
  @Test
  void limitsOfFloats() {
    assertThat(FLOAT32.epsilon()).isEqualTo(0x1p-23);
    assertThat(FLOAT32.smallestNormal()).isEqualTo(0x1p-126);
    assertThat(FLOAT32.largestFinite()).isEqualTo(0x1p128 - 0x1p104);
    assertThat(FLOAT64.epsilon()).isEqualTo(0x1p-52);
    assertThat(FLOAT64.smallestNormal()).isEqualTo(0x1p-1022);
    assertThat(FLOAT64.largestFinite()).isEqualTo(Math.nextDown(Double.POSITIVE_INFINITY));
  }

  @Test
  void limitsOfIntegers() {
    assertThat(INT32.lowestInteger()).isEqualTo(-1L << 31);
    assertThat(INT32.largestInteger()).isEqualTo((1L << 31) - 1);
    assertThat(INT64.lowestInteger()).isEqualTo(-1L << 63);
    assertThat(INT64.largestInteger()).isEqualTo(-1L >>> 1);
  }

  @Test
  void aLimitOfAnotherKindIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(INT64::largestFinite)
        .withMessage("largestFinite: the dtype is int64, expected a float dtype");
    assertThatIllegalArgumentException()
        .isThrownBy(BOOL::largestInteger)
        .withMessage("largestInteger: the dtype is bool, expected an integer dtype");
  }
}
