package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.GridIndexing.CARTESIAN;

import java.util.List;
import org.isotensor.CoreTestBase;
import org.isotensor.PadMode;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;

/** What the kit's cases cannot see: costs, lists without a tensor, and the words of errors. */
class ArrangementTest extends CoreTestBase {
  private static final long HUGE = 1L << 40;

  @Test
  void viewsAllocateNothing() {
    Tensor x = k.constant(1, Shape.of(20, 30, 40));
    Tensor axis = k.linspace(0, 1, 40, FLOAT64);
    long before = engine.elementsAllocated.get();

    List<List<Tensor>> views =
        List.of(
            List.of(x.swapAxes(0, 2), x.moveAxis(0, -1), x.repeat(5, 1)),
            x.unstack(1),
            k.meshgrid(List.of(axis, axis), CARTESIAN),
            k.broadcastTogether(List.of(x, axis)));

    assertThat(views).extracting(List::size).containsExactly(3, 30, 2, 2);
    assertThat(engine.elementsAllocated).hasValue(before);
  }

  @Test
  void theGradientOfUnstackCostsWhatTheWholeDoes() {
    Tensor steps = k.constant(1, Shape.of(4, 200, 8), FLOAT64);
    try (Tape tape = watching(steps)) {
      Tensor loss = k.stack(steps.unstack(1), 0).mul(3).sum();
      long before = engine.elementsAllocated.get();

      assertThat(tape.gradient(loss, steps).toDoubleArray()).containsOnly(3);
      assertThat(engine.elementsAllocated.get() - before).isLessThan(5 * steps.shape().size());
    }
  }

  @Test
  void aTriangleReadsAViewWhereItLiesAndPassesNoNaNBack() {
    Tensor x = k.constant(1, Shape.of(2, 40), FLOAT64);
    long before = engine.elementsAllocated.get();

    assertThat(x.broadcastTo(Shape.of(5, 2, 40)).triu(39).toDoubleArray()).containsOnly(0, 1);
    assertThat(engine.elementsAllocated.get() - before).isEqualTo(5 * 2 * 40);

    Tensor square = vector(1, 2, 3, 4).reshape(2, 2);
    try (Tape tape = watching(square)) {
      assertValues(tape.gradient(square.tril().log().sum(), square), 1, 0, 1.0 / 3, 0.25);
    }
  }

  @Test
  void anEmptyResultCostsNothingHoweverLongItsOtherAxes() {
    Tensor empty = k.constant(0, Shape.of(0, 3));
    long[] widths = {0, HUGE};

    assertThat(empty.pad(widths, widths, PadMode.WRAP).shape().dim(1)).isEqualTo(2 * HUGE + 3);
    assertThat(empty.repeat(k.tensor(new long[] {HUGE, 0, 1}, Shape.of(3)), 1).shape().dim(1))
        .isEqualTo(HUGE + 1);
    assertThat(empty.repeat(HUGE, 1).roll(1, 1).tril().shape()).isEqualTo(Shape.of(0, 3 * HUGE));
    assertThat(k.eye(HUGE, 0, 0, BOOL).shape()).isEqualTo(Shape.of(HUGE, 0));
  }

  @Test
  void listsMayBeEmptyAndMixDtypes() {
    List<Tensor> mixed = List.of(vector(1, 2), k.constant(1, Shape.of(1), BOOL));

    assertThat(k.meshgrid(mixed, CARTESIAN))
        .extracting(Tensor::dtype)
        .containsExactly(FLOAT64, BOOL);
    assertThat(k.broadcastTogether(mixed)).extracting(Tensor::dtype).containsExactly(FLOAT64, BOOL);
    assertThat(k.meshgrid(List.of(), CARTESIAN)).isEmpty();
    assertThat(k.broadcastTogether(List.of())).isEmpty();
    assertThat(vector().unstack(0)).isEmpty();
  }

  @Test
  void aSubnormalStepStaysBetweenTheEnds() {
    assertThat(k.linspace(0, 3 * Double.MIN_VALUE, 6, FLOAT64).toDoubleArray()).isSorted();
  }

  @Test
  void shapesBroadcast() {
    assertThat(Shape.broadcast()).isEqualTo(Shape.of());
    assertThat(Shape.broadcast(Shape.of(3, 1), Shape.of(), Shape.of(2, 1, 0)))
        .isEqualTo(Shape.of(2, 3, 0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Shape.broadcast(Shape.of(2), Shape.of(1), Shape.of(4, 3)))
        .withMessageStartingWith(
            "broadcast: the shapes [2] and [1] and [4, 3] do not broadcast: 2 meets 3");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Shape.broadcast(Shape.of(HUGE), Shape.of(HUGE, 1)))
        .withMessageContaining("overflows");
  }

  @Test
  void errorsNameTheCallAndTheCause() {
    Tensor x = vector(1, 2);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> k.linspace(0, 1, 3, INT32))
        .withMessageStartingWith("linspace: dtype is int32, expected a float dtype");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.repeat(k.tensor(new int[] {1, -2}, Shape.of(2)), 0))
        .withMessage("repeat: element 1 of counts is -2, expected 0 or more");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> k.constant(0, Shape.of(HUGE, 0)).unstack(0))
        .withMessageStartingWith("unstack: the length of axis 0 is " + HUGE);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> k.broadcastTogether(List.of(x, vector(1, 2, 3))))
        .withMessageStartingWith("broadcastTogether: the shapes [2] and [3] do not broadcast");
    assertThatNullPointerException()
        .isThrownBy(() -> k.eye(2, null))
        .withMessage("eye: dtype is null");
    assertThatNullPointerException()
        .isThrownBy(() -> x.pad(new long[1], new long[1], null))
        .withMessage("pad: mode is null");
    assertThatNullPointerException()
        .isThrownBy(() -> k.meshgrid(List.of(x), null))
        .withMessage("meshgrid: indexing is null");
  }
}
