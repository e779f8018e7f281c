package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConvolutionMemoryTest {
  /** The images and the maps take 2.6 MB each, and the unfolded images would take 66 MB. */
  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void aBatchWhoseUnfoldedFormWouldNotFitRunsForwardAndBack(String engine) {
    try (Backend k = Backends.open(engine, BackendOptions.defaults().withMaxBytes(12 << 20));
        Tape tape = k.tape()) {
      Tensor x = k.constant(1, Shape.of(20, 2, 128, 128));
      Tensor w = k.constant(1, Shape.of(2, 2, 5, 5));
      tape.watch(x);
      tape.watch(w);

      Tensor y = x.conv2d(w, Window.of(5, 5).padding(2));
      List<Tensor> gradients = tape.gradients(List.of(y), List.of(x, w), List.of(x));

      assertThat(k.peakBytes())
          .isEqualTo(Float.BYTES * (3 * x.shape().size() + 2 * w.shape().size()));
      for (Tensor images : List.of(y, gradients.get(0))) {
        assertThat(images.min().toFloat()).as("a corner").isEqualTo(2 * 3 * 3);
        assertThat(images.max().toFloat()).isEqualTo(2 * 5 * 5);
      }
      assertThat(gradients.get(1).min().toFloat()).isEqualTo(20 * 126 * 126);
      assertThat(gradients.get(1).max().toFloat()).isEqualTo(20 * 128 * 128);
    }
  }
}
