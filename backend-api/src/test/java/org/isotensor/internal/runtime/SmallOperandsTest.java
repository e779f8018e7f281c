package org.isotensor.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Operand;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmallOperandsTest {
  private final AtomicInteger offers = new AtomicInteger();
  private final TestEngine engine =
      new TestEngine(false) {
        @Override
        public Object binary(BinaryOp op, Operand<Object> a, Operand<Object> b, Shape result) {
          offers.incrementAndGet();
          return null;
        }
      };

  @ParameterizedTest
  @CsvSource({"32768, 0", "32769, 1"})
  void aScalarGetsAHandleOnlyBesideALargeTensor(int size, int handles) {
    try (Backend k = engine.open()) {
      try (Scope unused = k.scope();
          Tape tape = k.tape()) {
        Tensor x = k.constant(2, Shape.of(size), DType.FLOAT32);
        tape.watch(x);

        Tensor y = x.mul(1.5);

        assertThat(engine.elementsAllocated).hasValue(2L * size + handles);
        assertThat(offers).hasValue(handles);
        assertThat(y.toFloatArray()).containsOnly(3);
        assertThat(tape.gradient(y.sum(), x).toFloatArray()).containsOnly(1.5f);
      }
      assertThat(k.liveBytes()).isZero();
      assertThat(engine.live).hasValue(0);
    }
  }

  @ParameterizedTest
  @CsvSource({"2048, 16, 0", "2049, 16, 1", "512, 15, 1"})
  void soDoesASliceUnlessItsRunsAreShort(long rows, long columns, int copies) {
    try (Backend k = engine.open()) {
      Tensor source = k.constant(2, Shape.of(rows, 20), DType.FLOAT32);
      Tensor slice = source.slice(1, 0, columns);

      Tensor y = slice.mul(slice);

      assertThat(engine.elementsAllocated).hasValue(rows * (20 + (1 + copies) * columns));
      assertThat(offers).hasValue(copies);
      assertThat(y.toFloatArray()).containsOnly(4);
    }
  }
}
