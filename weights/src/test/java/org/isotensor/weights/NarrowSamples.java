package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;

/** What {@code narrow.py} wrote: one tensor of each narrow dtype, named after it. */
final class NarrowSamples {
  static final List<DType> DTYPES = List.of(DType.BFLOAT16, DType.FLOAT16, DType.INT8, DType.UINT8);
  static final Shape SHAPE = Shape.of(2, 3);
  static final ReadOptions AS_STORED = ReadOptions.defaults().withNarrowDTypes(true);

  private NarrowSamples() {}

  static Path narrow(String name) {
    return WeightsTestBase.FIXTURES.resolve("narrow").resolve(name);
  }

  /** Checks a tensor against the script's bits, and closes it. */
  static void assertStored(Tensor tensor, DType dtype) {
    try (tensor) {
      assertThat(tensor.dtype()).isEqualTo(dtype);
      assertThat(tensor.shape()).isEqualTo(SHAPE);
      if (dtype.isFloat()) {
        assertThat(tensor.toShortArray())
            .containsExactly(0x7f81, 0x7c01, 0xffff, 0x8000, 1, 0x3fc0);
      } else {
        assertThat(tensor.toByteArray()).containsExactly(0, 1, 0x7f, 0x80, 0xfe, 0xff);
      }
    }
  }

  /** Checks the dtype and the last value of a widened tensor, and closes it. */
  static void assertWidened(Tensor tensor, DType stored) {
    assertThat(tensor.dtype()).isEqualTo(wide(stored));
    double last =
        switch (stored) {
          case BFLOAT16 -> 1.5;
          case FLOAT16 -> 1.9375;
          case INT8 -> -1;
          default -> 255;
        };
    assertThat(WeightsTestBase.values(tensor)).endsWith(last);
  }

  static DType wide(DType dtype) {
    return dtype.isFloat() ? DType.FLOAT32 : DType.INT32;
  }

  /** Returns the same backend, but for declaring no narrow dtype. */
  static Backend withoutNarrowDTypes(Backend backend) {
    return (Backend)
        Proxy.newProxyInstance(
            Backend.class.getClassLoader(),
            new Class<?>[] {Backend.class},
            (proxy, method, arguments) ->
                method.getName().equals("dtypes")
                    ? EnumSet.complementOf(EnumSet.copyOf(DTYPES))
                    : method.invoke(backend, arguments));
  }
}
