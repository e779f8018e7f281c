package org.isotensor.backend.tensorflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.function.IntConsumer;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** With oneDNN, TensorFlow would keep memory that we report as free. */
@EnabledOnOs(OS.LINUX)
@SuppressWarnings("try") // Scopes are only opened and closed.
class ResidentMemoryTest {
  private static final long MIB = 1 << 20;

  @Test
  void closedTensorsGiveTheirMemoryBack() throws Exception {
    Fork.run(ClosedTensors.class);
  }

  @Test
  void changingShapesKeepItFlat() throws Exception {
    Fork.run(ChangingShapes.class);
  }

  static final class ClosedTensors {
    public static void main(String[] args) {
      try (Backend k = Backends.open("tensorflow")) {
        k.constant(1, Shape.of(2, 2)).neg().transpose().close();
        long start = Pointer.physicalBytes();
        for (long mebibytes = 40; mebibytes <= 120; mebibytes += 40) {
          try (Scope scope = k.scope()) {
            // The result of softmax is a view, and it has intermediate results.
            k.constant(1, Shape.of(mebibytes * MIB / 1024, 256)).neg().softmax(1);
          }
          assertThat(Pointer.physicalBytes() - start).as("large tensors").isLessThan(32 * MIB);
        }
        try (Scope scope = k.scope()) {
          for (int i = 0; i < 125; i++) {
            k.constant(1, Shape.of(MIB));
          }
        }
        assertThat(Pointer.physicalBytes() - start).as("500 MiB in parts").isLessThan(320 * MIB);
      }
    }
  }

  static final class ChangingShapes {
    private static final int WARM_UP = 200;

    public static void main(String[] args) {
      try (Backend k = Backends.open("tensorflow")) {
        assertFlat(k, "matmul", i -> ones(k, 2, i % 40 + 1, 16).matmul(ones(k, 2, 16, i / 40 + 1)));
        assertFlat(k, "conv2d", i -> image(k, i).conv2d(ones(k, 16, 16, 3, 3), 1, 1, 1));
        assertFlat(k, "avgPool2d", i -> image(k, i).avgPool2d(Window.of(2, 2)));
        assertFlat(k, "concat", i -> k.concat(Collections.nCopies(i / 2 + 1, ones(k, 1)), 0));
      }
    }

    private static void assertFlat(Backend k, String op, IntConsumer call) {
      long start = 0;
      for (int i = 0; i < WARM_UP + 1000; i++) {
        if (i == WARM_UP) {
          start = Pointer.physicalBytes();
        }
        try (Scope scope = k.scope()) {
          call.accept(i);
        }
      }
      assertThat(Pointer.physicalBytes() - start).as(op).isLessThan(6 * MIB);
    }

    private static Tensor image(Backend k, int i) {
      return ones(k, 1, 16, i % 40 + 3, i / 40 + 3);
    }

    private static Tensor ones(Backend k, long... dims) {
      return k.constant(1, Shape.of(dims));
    }
  }
}
