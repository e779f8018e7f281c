package org.isotensor.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Sampler;
import org.junit.jupiter.api.Test;

class OpeningTest {
  @Test
  void aContextLoaderThatSeesNoProviderFallsBackToTheLibrarysOwn() {
    ClassLoader blind = ClassLoader.getPlatformClassLoader();
    assertThat(Backends.discover(blind).providers()).isEmpty();
    ClassLoader original = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(blind);
    try (Backend k = Backends.open(" Java ")) {
      assertThat(k.name()).isEqualTo("java");
    } finally {
      Thread.currentThread().setContextClassLoader(original);
    }
  }

  @Test
  void anEngineWithoutASamplerDoesNotFallBackToTheSharedOne() {
    assertThatThrownBy(
            () -> Backends.open("java", BackendOptions.defaults().withSampler(Sampler.ENGINE)))
        .isInstanceOf(BackendException.class)
        .hasMessageContaining("no sampler of its own");
  }
}
