package org.isotensor.backend.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
  @Test
  void serviceLoaderFindsTheProvider() {
    assertThat(ServiceLoader.load(BackendProvider.class))
        .extracting(BackendProvider::name)
        .containsExactly("java");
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
