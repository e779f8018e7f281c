package org.isotensor.internal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.isotensor.internal.host.Fixtures.THREE_THREADS;
import static org.isotensor.internal.host.Fixtures.assertElements;
import static org.isotensor.internal.host.Fixtures.operand;

import java.nio.Buffer;
import org.isotensor.BackendException;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.TestEngine;
import org.isotensor.internal.host.elements.Buffers;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.junit.jupiter.api.Test;

/** What the kernels ask of an engine that has no heap arrays. */
class StreamingTest {
  private final TestEngine engine = new TestEngine(false);
  private final HostKernels<Object> kernels = new HostKernels<>(engine, THREE_THREADS);
  private final Operand<Object> x = operand(DType.FLOAT32, Shape.of(1, 4096, 64), i -> i);

  @Test
  void fewRowsAreReadWithoutTheRest() {
    kernels.gather(x, new int[] {4000, 3, 2000}, Shape.of(1, 3, 64));
    kernels.slice(x, 7, 2000, Shape.of(1, 3, 64));

    assertThat(engine.elementsRead.get()).isBetween(6L * 64, x.shape().size() / 10);
  }

  @Test
  void elementsAreReadOnceAndInParts() {
    kernels.unary(UnaryOp.SIN, x);
    kernels.binary(BinaryOp.ADD, x, x, x.shape());
    kernels.cast(x, DType.INT64);
    kernels.sum(x);
    kernels.cumsum(x);

    assertThat(engine.elementsRead.get()).isBetween(6 * x.shape().size(), 7 * x.shape().size());
    assertThat(engine.longestTransfer.get()).isLessThanOrEqualTo(Elements.CHUNK);
  }

  @Test
  void softmaxAndSelectionReadRowsOnceAndInParts() {
    kernels.softmax(new Operand<>(x.handle(), x.dtype(), Shape.of(256, 1024, 1)));
    kernels.topK(new Operand<>(x.handle(), x.dtype(), Shape.of(2, 131_072)), 50);

    assertThat(engine.elementsRead.get()).isEqualTo(2 * x.shape().size());
    kernels.logSoftmax(x);
    assertThat(engine.longestTransfer.get()).isLessThanOrEqualTo(Elements.CHUNK);
  }

  @Test
  void failureReleasesTheResult() {
    TestEngine broken =
        new TestEngine(false) {
          @Override
          public void write(Object handle, long offset, Buffer source) {
            throw new BackendException("cannot write");
          }
        };

    assertThatThrownBy(() -> new HostKernels<>(broken, THREE_THREADS).flip(x))
        .hasMessage("cannot write");
    assertThat(broken.live).hasValue(0);
  }

  @Test
  void offsetsReachTheEndOfTheLargestTensor() {
    Object largest = new Object();
    // Only the last element is 1, and no memory holds any of them.
    TestEngine virtual =
        new TestEngine(false) {
          @Override
          public void read(Object handle, long offset, Buffer target) {
            assertThat(offset).isBetween(0L, (long) Integer.MAX_VALUE - target.remaining());
            float[] values = new float[target.remaining()];
            values[values.length - 1] = offset + values.length == Integer.MAX_VALUE ? 1 : 0;
            Buffers.copy(Buffers.wrap(values), target);
          }
        };
    HostKernels<Object> host = new HostKernels<>(virtual, THREE_THREADS);
    Operand<Object> line = new Operand<>(largest, DType.FLOAT32, Shape.of(1, Integer.MAX_VALUE, 1));
    int last = Integer.MAX_VALUE - 1;
    Shape pair = Shape.of(1, 2, 1);

    assertElements(host.gather(line, new int[] {0, last}, pair), pair, i -> i);
    assertElements(host.slice(line, 0, last, pair), pair, i -> i);
    assertElements(host.slice(line, last - 1, 1, pair), pair, i -> i);
  }
}
