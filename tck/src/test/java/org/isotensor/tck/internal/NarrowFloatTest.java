package org.isotensor.tck.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the kit's own rounding to the definitions of the two formats. */
class NarrowFloatTest {
  @ParameterizedTest
  @CsvSource({
    "FLOAT16, 1, 0x3c00",
    "FLOAT16, -0.0, 0x8000",
    "FLOAT16, 0.1, 0x2e66",
    "FLOAT16, 0x1p-24, 0x0001",
    "FLOAT16, 0x1p-25, 0x0000",
    "FLOAT16, 0x1p-14, 0x0400",
    "FLOAT16, 2049, 0x6800",
    "FLOAT16, 2051, 0x6802",
    "FLOAT16, 65519.99, 0x7bff",
    "FLOAT16, 65520, 0x7c00",
    "FLOAT16, NaN, 0x7e00",
    "BFLOAT16, 0.1, 0x3dcd",
    "BFLOAT16, 0x1p-133, 0x0001",
    "BFLOAT16, 257, 0x4380",
    "BFLOAT16, 259, 0x4382",
    "BFLOAT16, -0x1.ffp127, 0xff80",
    "BFLOAT16, -1e300, 0xff80"
  })
  void roundsToNearestEven(NarrowFloat format, double value, int bits) {
    assertThat(format.bits(value)).isEqualTo(bits);
  }

  @Test
  void roundsALongOnce() {
    long tie = (1L << 60) + (1L << 52);

    assertThat(NarrowFloat.BFLOAT16.bits(tie)).isEqualTo(0x5d80);
    assertThat(NarrowFloat.BFLOAT16.bits(tie + 1)).isEqualTo(0x5d81);
    assertThat(NarrowFloat.BFLOAT16.bits(Long.MIN_VALUE)).isEqualTo(0xdf00);
  }

  @ParameterizedTest
  @EnumSource
  void everyValueHasItsOwnBits(NarrowFloat format) {
    assertThat(IntStream.range(0, 1 << 16).filter(bits -> format.bits(format.value(bits)) != bits))
        .isEmpty();
  }
}
