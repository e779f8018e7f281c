package org.isotensor.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.Window;
import org.isotensor.spi.Capabilities;
import org.junit.jupiter.api.Test;

/** A limit that a step of an operation meets is reported under the name that the user called. */
class RefusalNamesTest {
  @Test
  void theLimitOnMemory() {
    try (Backend k = new TestEngine(true).open(BackendOptions.defaults().withMaxBytes(4096));
        Tensor images = k.constant(1, Shape.of(1, 1, 16, 16));
        Tensor kernel = k.constant(1, Shape.of(1, 1, 5, 5))) {
      assertThatThrownBy(() -> images.conv2d(kernel, Window.of(5, 5)))
          .isInstanceOf(MemoryLimitException.class)
          .hasMessageStartingWith("conv2d: in one of its steps, the result needs 14400 bytes");
      assertThat(k.liveTensors()).isEqualTo(2);
    }
  }

  @Test
  void aDTypeThatTheEngineLacks() {
    TestEngine floatsOnly =
        new TestEngine(true) {
          @Override
          public Capabilities capabilities() {
            return Capabilities.of(Set.of(DType.FLOAT32), 4);
          }
        };
    try (Backend k = floatsOnly.open();
        Tape tape = k.tape()) {
      Tensor x = k.constant(1, Shape.of(2));
      tape.watch(x);

      assertThatIllegalArgumentException()
          .isThrownBy(() -> x.topK(1, 0))
          .withMessageStartingWith("topK: in one of its steps, a dtype that it needs is int64");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> tape.gradient(x.max(), x))
          .withMessageStartingWith("gradient: in one of its steps, a dtype that it needs is bool");
      assertThat(k.placements())
          .containsKeys("add", "max")
          .doesNotContainKeys("lt", "argmax", "cast", "where");
    }
  }
}
