package org.isotensor.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.ConvolutionOptions;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.spi.Capabilities;
import org.junit.jupiter.api.Test;

/** A limit that a step of an operation meets is reported under the name that the user called. */
class RefusalNamesTest {
  @Test
  void theLimitOnMemory() {
    try (Backend k = new TestEngine(true).open(BackendOptions.defaults().withMaxBytes(4096));
        Tensor images = k.constant(1, Shape.of(1, 1, 16, 16));
        Tensor kernel = k.constant(1, Shape.of(2, 1, 1, 1));
        Tensor bias = k.constant(1, Shape.of(2))) {
      assertThatThrownBy(() -> images.conv2d(kernel, bias, ConvolutionOptions.defaults()))
          .isInstanceOf(MemoryLimitException.class)
          .hasMessageStartingWith("conv2d: in one of its steps, the result needs 2048 bytes");
      assertThat(k.liveTensors()).isEqualTo(3);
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
