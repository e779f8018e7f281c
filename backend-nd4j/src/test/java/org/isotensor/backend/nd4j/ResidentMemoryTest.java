package org.isotensor.backend.nd4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.INT32;

import org.bytedeco.javacpp.Pointer;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** ND4J would keep a record of every shape for ever. */
@EnabledOnOs(OS.LINUX)
class ResidentMemoryTest {
  @Test
  void changingShapesKeepItFlat() throws Exception {
    Fork.run(ChangingShapes.class);
  }

  static final class ChangingShapes {
    /** Enough shapes to use up every kernel's allowance. */
    private static final int WARM_UP = 3000;

    @SuppressWarnings("try") // The scope is only opened and closed.
    public static void main(String[] args) {
      try (Backend k = Backends.open("nd4j", BackendOptions.defaults().withThreads(1))) {
        long start = 0;
        for (int i = 0; i < WARM_UP + 10_000; i++) {
          if (i == WARM_UP) {
            start = Pointer.physicalBytes();
          }
          try (Scope scope = k.scope()) {
            runKernelsThatRecord(k, i % 24 + 2, i / 24 % 24 + 2, i / (24 * 24) + 2);
            k.constant(1, Shape.of(i + 2)).cumsum(0);
          }
        }
        // The smallest of the records takes 300 bytes.
        assertThat(Pointer.physicalBytes() - start).isLessThan(3_000_000);
      }
    }

    private static void runKernelsThatRecord(Backend k, long a, long b, long c) {
      Tensor x = k.constant(1, Shape.of(a, b, c));
      x.argmax(1);
      x.softmax(1);
      x.add(x.sum(1).expandDims(1));
      x.scatterAdd(k.constant(0, Shape.of(1), INT32), k.constant(1, Shape.of(a, 1, c)), 1);
      k.constant(1, Shape.of(a, b, 2), INT32).matmul(k.constant(1, Shape.of(a, 2, c), INT32));
      Tensor images = x.expandDims(0);
      Window window = Window.of(1, 2).stride(2);
      images.im2col(window).col2im(b, c, window);
      images.maxPool2d(window);
      images.avgPool2d(window);
    }
  }
}
