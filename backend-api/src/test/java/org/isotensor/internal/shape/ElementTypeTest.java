package org.isotensor.internal.shape;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Buffers;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ElementTypeTest {
  @ParameterizedTest
  @EnumSource
  void everyDTypeHasARowThatAgreesWithItself(DType dtype) {
    ElementType type = ElementType.of(dtype);
    Object array = type.arrays().apply(1);
    Array.set(array, 0, type.element("test", 1L));

    assertThat(type.dtype()).isEqualTo(dtype);
    assertThat(type.holds()).startsWith(dtype);
    assertThat(ElementType.of(type.widest()).holds()).contains(dtype);
    assertThat(Array.get(array, 0)).isEqualTo(type.element("test", 1.0));
    assertThat(ElementType.dtypeOf("test", "data", Buffers.wrap(array))).isEqualTo(dtype);
  }
}
