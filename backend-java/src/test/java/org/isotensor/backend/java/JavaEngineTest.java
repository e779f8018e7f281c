package org.isotensor.backend.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.util.ServiceLoader;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.spi.BackendProvider;
import org.junit.jupiter.api.Test;

class JavaEngineTest {
  private static final Shape LARGE = Shape.of(SpareArrays.LEAST_LENGTH);

  @Test
  void serviceLoaderFindsTheProvider() {
    assertThat(ServiceLoader.load(BackendProvider.class))
        .extracting(BackendProvider::name)
        .containsExactly("java");
  }

  @Test
  void releasedArrayServesTheNextTensorOfItsDTypeAndSize() {
    try (JavaEngine engine = new JavaEngine()) {
      HeapTensor first = engine.allocate(DType.FLOAT32, LARGE);
      engine.release(first);

      assertThat(engine.allocate(DType.INT32, LARGE).array()).isInstanceOf(int[].class);
      assertThat(engine.allocate(DType.FLOAT32, Shape.of(1, LARGE.size())).array())
          .isSameAs(first.array());
      assertThat(engine.allocate(DType.FLOAT32, LARGE).array()).isNotSameAs(first.array());
    }
  }

  @Test
  void releasedArrayIsGarbage() {
    try (JavaEngine engine = new JavaEngine()) {
      WeakReference<Object> released = allocateAndRelease(engine);

      System.gc();

      assertThat(released.get()).isNull();
      assertThat((float[]) engine.allocate(DType.FLOAT32, LARGE).array())
          .hasSize(SpareArrays.LEAST_LENGTH);
    }
  }

  private static WeakReference<Object> allocateAndRelease(JavaEngine engine) {
    HeapTensor tensor = engine.allocate(DType.FLOAT32, LARGE);
    engine.release(tensor);
    return new WeakReference<>(tensor.array());
  }

  @Test
  void tensorThatTheHeapCannotHoldIsRefusedWithTheRemedy() {
    try (Backend k =
        Backends.open("java", BackendOptions.defaults().withMaxBytes(Long.MAX_VALUE))) {
      assertThatThrownBy(() -> k.constant(0.5, Shape.of(Integer.MAX_VALUE), DType.FLOAT64))
          .isInstanceOf(MemoryLimitException.class)
          .hasMessageContaining("-Xmx");

      assertThat(k.liveBytes()).isZero();
      assertThat(k.constant(0.5, Shape.of(3), DType.FLOAT64).sum().toDouble()).isEqualTo(1.5);
    }
  }
}
