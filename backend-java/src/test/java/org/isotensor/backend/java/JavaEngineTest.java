package org.isotensor.backend.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ServiceLoader;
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
    JavaEngine engine = new JavaEngine();

    assertThatThrownBy(() -> engine.allocate(DType.FLOAT64, Shape.of(Integer.MAX_VALUE)))
        .isInstanceOf(MemoryLimitException.class)
        .hasMessageContainingAll("float64 [2147483647]", "-Xmx", "native engine");
    assertThat(engine.liveAllocations()).hasValue(0);
  }
}
