package org.isotensor.internal.autodiff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When the backward pass adds in place, and that nobody can tell except by its cost. */
class OwnGradientTest {
  private static final Shape LARGE = Shape.of(OwnGradient.FEWEST_IN_PLACE);
  private static final Shape TABLE = Shape.of(6400, 1);

  private boolean allowsRewriting = true;
  private final TestEngine engine =
      new TestEngine(false) {
        @Override
        public boolean canRewrite(Object handle) {
          return allowsRewriting;
        }
      };
  private final Backend k = engine.open();
  private final Scope scope = k.scope();

  @AfterEach
  void nothingLeaks() {
    try (k) {
      scope.close();
      assertThat(k.liveTensors()).isZero();
      assertThat(engine.live).hasValue(0);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 3"})
  void largeSharesAreAddedToTheFirstSumButNeverToTheCallersTensor(int below, int newTensors) {
    Tensor x = k.constant(1, Shape.of(LARGE.size() - below));
    Tensor upstream = k.constant(2, x.shape());
    try (Tape tape = k.tape()) {
      tape.watch(x);
      Tensor y = x.add(x).add(x).add(x);
      long before = engine.elementsAllocated.get();
      Tensor gradient = tape.gradient(y, x, upstream);

      assertThat(engine.elementsAllocated.get() - before).isEqualTo(newTensors * x.shape().size());
      assertAll(gradient, 8);
      assertAll(upstream, 2);
    }
  }

  @Test
  void aGradientThatWasAlsoAskedForKeepsItsValue() {
    Tensor x = k.constant(1, LARGE);
    try (Tape tape = k.tape()) {
      tape.watch(x);
      Tensor tripled = x.mul(3);
      Tensor shifted = x.add(1);
      Tensor loss = tripled.add(shifted.mul(5)).sum();
      List<Tensor> gradients = tape.gradients(loss, List.of(shifted, x));

      assertAll(gradients.get(0), 5);
      assertAll(gradients.get(1), 8);
    }
  }

  @Test
  void anOuterTapeHearsOfEveryAddition() {
    Tensor x = k.constant(1, LARGE);
    try (Tape outer = k.tape();
        Tape inner = k.tape()) {
      outer.watch(x);
      inner.watch(x);
      Tensor loss = x.mul(x).sum().add(x.gather(rows(1), 0).square().sum());
      float[] second = outer.gradient(inner.gradient(loss, x).sum(), x).toFloatArray();

      assertThat(second).startsWith(4, 2).endsWith(2);
    }
  }

  /** A hundred rows of this table are the most that count as few. */
  @ParameterizedTest
  @CsvSource({"100, true, 1", "101, true, 2", "100, false, 2"})
  void fewGatheredRowsAreAddedOntoZerosInPlace(int count, boolean allowed, int newTables) {
    allowsRewriting = allowed;
    Tensor table = k.constant(1, TABLE);
    try (Tape tape = k.tape()) {
      tape.watch(table);
      Tensor loss = table.gather(rows(count), 0).sum();
      long before = engine.elementsAllocated.get();
      Tensor gradient = tape.gradient(loss, table);

      assertThat((engine.elementsAllocated.get() - before) / TABLE.size()).isEqualTo(newTables);
      assertThat(gradient.toFloatArray()).startsWith(count, 0).containsOnly(count, 0);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 101})
  void aSliceIsAddedToADenseGradient(int count) {
    Tensor table = k.constant(1, TABLE);
    try (Tape tape = k.tape()) {
      tape.watch(table);
      Tensor loss = table.slice(0, 1, 1 + count).sum().add(table.mul(3).sum());
      Tensor gradient = tape.gradient(loss, table);

      assertAll(gradient.slice(0, 0, 1), 3);
      assertAll(gradient.slice(0, 1, 1 + count), 4);
      assertAll(gradient.slice(0, 1 + count, TABLE.size()), 3);
    }
  }

  /** Names row 0 so many times. */
  private Tensor rows(int count) {
    return k.tensor(new int[count], Shape.of(count));
  }

  private static void assertAll(Tensor x, float expected) {
    assertThat(List.of(x.min().toFloat(), x.max().toFloat())).containsOnly(expected);
  }
}
