package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.NDScope;
import ai.djl.ndarray.types.DataType;
import ai.djl.pytorch.engine.PtNDManager;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DjlTensorsTest {
  @AutoClose private final Backend djl = Backends.open("djl");
  @AutoClose private final Backend heap = Backends.open("java");
  @AutoClose private final NDManager manager = DjlEngine.newManager();
  private final NDArray theirs = manager.create(new int[][] {{1, 2, 3}, {4, 5, 6}});
  private final Tensor ours = djl.tensor(new int[] {1, 2, 3, 4, 5, 6}, Shape.of(2, 3));

  @Test
  void copiesViewsInTheirLogicalOrder() {
    assertThat(copied(theirs.transpose())).containsExactly(1, 4, 2, 5, 3, 6);
    assertThat(copied(theirs.get(":, 1"))).containsExactly(2, 5);
    assertThat(copied(theirs.get("1"))).containsExactly(4, 5, 6);
    assertThat(copied(theirs.get("1, 2").broadcast(2, 2))).containsExactly(6, 6, 6, 6);
  }

  @Test
  void aCopyLeavesNothingInTheCallersManager() {
    NDArray view = theirs.transpose();
    manager.cap();

    assertThat(DjlTensors.copyFrom(djl, view).shape()).isEqualTo(Shape.of(3, 2));
    assertThat(manager.getManagedArrays()).hasSize(2);
  }

  @Test
  void aCopiedArrayOutlivesItsSource() {
    NDArray copy = DjlTensors.copyToArray(ours, manager);
    djl.close();

    assertThat(copy.contentEquals(theirs)).isTrue();
    assertThat(copy.getManager()).isSameAs(manager);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BFLOAT16")
  void scalarsEmptyTensorsAndMatricesOfEachDtypeMakeTheRoundTrip(DType dtype) {
    Tensor matrix = ours.mod(3).cast(dtype);
    for (Tensor x : List.of(matrix, matrix.slice(1, 0, 0), djl.constant(1, Shape.of(), dtype))) {
      Tensor viaCopy = DjlTensors.copyFrom(djl, DjlTensors.copyToArray(x.copyTo(heap), manager));
      Tensor viaLoan = DjlTensors.lend(x, array -> DjlTensors.copyFrom(heap, array));

      for (Tensor back : List.of(viaCopy, viaLoan)) {
        assertThat(List.of(back.dtype(), back.shape())).containsExactly(dtype, x.shape());
        assertThat(back.cast(DType.INT64).toLongArray())
            .isEqualTo(x.cast(DType.INT64).toLongArray());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "INT8", "UINT8"})
  void narrowArraysHaveTheSameValues(DType dtype) {
    float[] values = {dtype == DType.UINT8 ? 200 : -100, 2, 3};
    Tensor tensor = djl.tensor(values, Shape.of(3)).cast(dtype);
    NDArray array = DjlTensors.copyToArray(tensor, manager);
    assertThat(array.toType(DataType.FLOAT32, false).toFloatArray()).containsExactly(values);
  }

  @Test
  void neverHandsOutBfloat16() {
    for (Shape shape : List.of(Shape.of(2), Shape.of(0))) {
      Tensor x = djl.constant(1.5, shape, DType.BFLOAT16);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> DjlTensors.copyToArray(x, manager))
          .withMessageContainingAll("copyToArray:", "bfloat16", "cast it to float32");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> DjlTensors.lend(x, NDArray::toString))
          .withMessageContainingAll("lend:", "bfloat16", "cast it to float32");
    }
    assertThat(manager.getManagedArrays()).hasSize(1);
  }

  @Test
  void refusesPyTorchsOwnBfloat16WithARemedyThatWorks() {
    // 15 is PyTorch's number for bfloat16, which only a script or a model can produce.
    Script script =
        new Script("def narrow(self: __torch__.Script, x: Tensor):\n  return torch.to(x, 15)");
    NDArray narrow = script.run(new Steps((PtNDManager) manager), "narrow", theirs).get(0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DjlTensors.copyFrom(djl, narrow))
        .withMessageContainingAll("bfloat16", "toType(DataType.FLOAT32, false)");
    assertThat(DjlTensors.copyFrom(djl, narrow.toType(DataType.FLOAT32, false)).toFloatArray())
        .containsExactly(1, 2, 3, 4, 5, 6);
  }

  @Test
  void lendsTheSameMemoryInTheTensorsShape() {
    long[] shape = DjlTensors.lend(ours.reshape(3, 2), array -> array.negi().getShape().getShape());

    assertThat(shape).containsExactly(3, 2);
    assertThat(ours.toIntArray()).containsExactly(-1, -2, -3, -4, -5, -6);
  }

  @Test
  void aLoanEndsWithWhatWasDerivedFromIt() {
    NDArray dropped = DjlTensors.lend(ours, NDArray::neg);
    NDArray kept =
        DjlTensors.lend(
            ours,
            array -> {
              NDArray sum = array.sum();
              sum.attach(manager);
              array.close();
              return sum;
            });

    assertThat(dropped.isReleased()).isTrue();
    assertThat(kept.getLong()).isEqualTo(21);
    assertThat(ours.sum().toLong()).isEqualTo(21);
  }

  @Test
  void tensorsOutliveTheCallersScope() {
    Tensor squares;
    try (NDScope unused = new NDScope()) {
      squares = ours.square();
    }
    assertThat(squares.toIntArray()).containsExactly(1, 4, 9, 16, 25, 36);
  }

  @Test
  void refusesOtherEnginesAndClosedArguments() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DjlTensors.lend(ours.copyTo(heap), NDArray::getShape))
        .withMessageContaining("engine java");

    Tensor empty = ours.slice(0, 0, 0);
    theirs.close();
    ours.close();
    empty.close();
    assertThatIllegalStateException().isThrownBy(() -> copied(theirs));
    assertThatIllegalStateException().isThrownBy(() -> DjlTensors.copyToArray(ours, manager));
    assertThatIllegalStateException().isThrownBy(() -> DjlTensors.copyToArray(empty, manager));
    assertThatIllegalStateException().isThrownBy(() -> DjlTensors.lend(ours, NDArray::getShape));
    assertThat(manager.getManagedArrays()).isEmpty();
  }

  private int[] copied(NDArray array) {
    return DjlTensors.copyFrom(djl, array).toIntArray();
  }
}
