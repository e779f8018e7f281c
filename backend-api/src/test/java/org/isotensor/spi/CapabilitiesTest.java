package org.isotensor.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.DType.UINT8;

import java.util.EnumSet;
import java.util.Set;
import org.isotensor.DType;
import org.junit.jupiter.api.Test;

class CapabilitiesTest {
  private final Capabilities floats = Capabilities.of(Set.of(FLOAT32, FLOAT16), 5);

  @Test
  void onlyOptingInAddsANarrowDType() {
    Capabilities opted = floats.withNarrowDTypes(Set.of(BFLOAT16));

    assertThat(opted.dtypes()).containsExactly(FLOAT32, BFLOAT16);
    assertThat(opted.maxRank()).isEqualTo(5);
    assertThat(floats.dtypes()).containsExactly(FLOAT32);
  }

  @Test
  void optingInAddsNothingButNarrowDTypes() {
    assertThat(floats.withNarrowDTypes(Set.of(INT64, FLOAT16)).dtypes())
        .containsExactly(FLOAT32, FLOAT16);
    assertThat(floats.withNarrowDTypes(Set.of()).dtypes()).containsExactly(FLOAT32);
  }

  @Test
  void callsAddUp() {
    assertThat(floats.withNarrowDTypes(Set.of(BFLOAT16)).withNarrowDTypes(Set.of(FLOAT16)).dtypes())
        .containsExactly(FLOAT32, FLOAT16, BFLOAT16);
  }

  @Test
  void narrowIntegersNeedInt32() {
    Set<DType> bytes = Set.of(UINT8);
    assertThat(Capabilities.of(Set.of(FLOAT32, INT32), 4).withNarrowDTypes(bytes).dtypes())
        .contains(UINT8);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Capabilities.of(Set.of(FLOAT32, INT64), 4).withNarrowDTypes(bytes))
        .withMessageContainingAll("withNarrowDTypes", "uint8", "lacks int32");
  }

  @Test
  void theDTypesCannotChangeLater() {
    Set<DType> given = EnumSet.of(FLOAT16);
    Capabilities opted = floats.withNarrowDTypes(given);
    given.add(BFLOAT16);

    assertThat(opted.dtypes()).containsExactly(FLOAT32, FLOAT16);
    assertThatThrownBy(() -> opted.dtypes().add(BFLOAT16))
        .isInstanceOf(UnsupportedOperationException.class);
  }
}
