package org.isotensor.internal.shape;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Buffers;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ElementTypeTest {
  @ParameterizedTest
  @EnumSource
  void everyDTypeHasARowThatAgreesWithItself(DType dtype) {
    ElementType type = ElementType.of(dtype);
    Object array = PrimitiveArrays.of(dtype, type.element("test", 1L));
    Object computed = PrimitiveArrays.allocate(type.computedIn(), 1);
    Cast.convert(dtype, array, 0, type.computedIn(), computed, 0, 1);

    assertThat(type.dtype()).isEqualTo(dtype);
    assertThat(type.holds()).startsWith(dtype);
    assertThat(ElementType.of(type.widest()).holds()).contains(dtype);
    assertThat(Array.get(computed, 0)).isEqualTo(type.element("test", 1.0));
    assertThat(Buffers.wrap(array)).isInstanceOf(type.buffer());
    assertThat(ElementType.dtypeOf("test", "data", Buffers.wrap(computed)))
        .isEqualTo(type.computedIn());
  }
}
