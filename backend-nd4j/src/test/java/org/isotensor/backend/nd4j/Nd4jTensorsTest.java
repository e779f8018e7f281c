package org.isotensor.backend.nd4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.nd4j.linalg.indexing.NDArrayIndex.all;
import static org.nd4j.linalg.indexing.NDArrayIndex.interval;

import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.memory.conf.WorkspaceConfiguration;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

class Nd4jTensorsTest {
  private static final float[] VALUES = {1, 2, 3, 4, 5, 6};

  private final Backend k = Backends.open("nd4j");
  private final INDArray matrix = Nd4j.createFromArray(VALUES).reshape(2, 3);

  @AfterEach
  void close() {
    k.close();
  }

  @Test
  void copiesFromEitherOrder() {
    assertCopied(matrix.dup('c'), Shape.of(2, 3), VALUES);
    assertCopied(matrix.dup('f'), Shape.of(2, 3), VALUES);
  }

  @Test
  void copiesFromViews() {
    assertCopied(matrix.transpose(), Shape.of(3, 2), 1, 4, 2, 5, 3, 6);
    assertCopied(matrix.getRow(1), Shape.of(3), 4, 5, 6);
    assertCopied(matrix.getColumn(1), Shape.of(2), 2, 5);
    assertCopied(matrix.get(all(), interval(1, 3)), Shape.of(2, 2), 2, 3, 5, 6);
    assertCopied(matrix.reshape(1, 2, 3).permute(0, 2, 1), Shape.of(1, 3, 2), 1, 4, 2, 5, 3, 6);
  }

  @Test
  void copiesFromScalarsAndEmptyArrays() {
    assertCopied(Nd4j.scalar(7f), Shape.of(), 7);
    assertCopied(Nd4j.create(DataType.FLOAT, 0, 3), Shape.of(0, 3));
    assertCopied(Nd4j.empty(DataType.FLOAT), Shape.of(0));
  }

  @Test
  void copiesShareNoMemory() {
    Tensor tensor = Nd4jTensors.copyFrom(k, matrix);
    matrix.assign(0);
    Nd4jTensors.copyToArray(tensor).assign(0);
    assertThat(tensor.toFloatArray()).containsExactly(VALUES);
  }

  @Test
  void aCopiedArrayOutlivesItsBackendAndCanBeClosed() {
    INDArray array = Nd4jTensors.copyToArray(k.tensor(VALUES, Shape.of(2, 3)));
    k.close();
    assertThat(array).isEqualTo(matrix);
    array.close();
    assertThat(array.wasClosed()).isTrue();
  }

  @ParameterizedTest
  @EnumSource(DType.class)
  void everyDtypeGoesThereAndBack(DType dtype) {
    for (Shape shape : new Shape[] {Shape.of(), Shape.of(2, 1, 3), Shape.of(2, 0)}) {
      Tensor tensor = k.constant(1, shape, dtype);
      Tensor copied = Nd4jTensors.copyFrom(k, Nd4jTensors.copyToArray(tensor));
      Tensor lent = Nd4jTensors.lend(tensor, array -> Nd4jTensors.copyFrom(k, array));
      for (Tensor back : new Tensor[] {copied, lent}) {
        assertThat(back.dtype()).isEqualTo(dtype);
        assertThat(back.shape()).isEqualTo(shape);
        assertThat(back.eq(tensor).sum().toLong()).isEqualTo(shape.size());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16", "INT8", "UINT8"})
  void narrowArraysHaveTheSameValues(DType dtype) {
    float[] values = {dtype == DType.UINT8 ? 200 : -100, 2, 3};
    Tensor tensor = k.tensor(values, Shape.of(3)).cast(dtype);
    assertThat(Nd4jTensors.copyToArray(tensor).toFloatVector()).containsExactly(values);
    assertThat(Nd4jTensors.<float[]>lend(tensor, a -> a.castTo(DataType.FLOAT).toFloatVector()))
        .containsExactly(values);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void aViewOf16BitFloatsKeepsEveryBit(DType dtype) {
    short[] bits = new short[1 << 16];
    short[] transposed = new short[bits.length];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = (short) i;
      transposed[i] = Short.reverseBytes((short) i);
    }
    INDArray array = Nd4jTensors.copyToArray(k.tensorAs(bits, Shape.of(256, 256), dtype));
    assertThat(Nd4jTensors.copyFrom(k, array.transpose()).toShortArray()).isEqualTo(transposed);
  }

  @Test
  void largeIntegersStayExact() {
    long first = (1L << 53) + 1;
    int length = 5;
    try (INDArray array = Nd4jTensors.copyToArray(k.range(first, first + length, 1, DType.INT64))) {
      assertThat(array.getLong(length - 1L)).isEqualTo(first + length - 1);
      assertThat(Nd4jTensors.copyFrom(k, array).slice(0, -2, length).toLongArray())
          .containsExactly(first + length - 2, first + length - 1);
    }
  }

  @Test
  void lendsTheTensorsOwnMemoryInItsShape() {
    Tensor tensor = k.tensor(VALUES, Shape.of(6)).reshape(2, 3);
    long address = tensor.withHandle(View.class, View::address);
    INDArray kept =
        Nd4jTensors.lend(
            tensor,
            array -> {
              assertThat(array.data().addressPointer().address()).isEqualTo(address);
              assertThat(array.mmul(array.transpose()).toFloatMatrix())
                  .isDeepEqualTo(new float[][] {{14, 32}, {32, 77}});
              return array;
            });
    assertThat(kept.wasClosed()).isTrue();
    assertThat(tensor.toFloatArray()).containsExactly(VALUES);
  }

  @Test
  void nothingLivesInTheCallersWorkspace() {
    WorkspaceConfiguration configuration =
        WorkspaceConfiguration.builder().initialSize(1 << 16).build();
    Tensor tensor;
    INDArray array;
    try (MemoryWorkspace workspace =
        Nd4j.getWorkspaceManager().getAndActivateWorkspace(configuration, "caller")) {
      INDArray attached = matrix.dup('f');
      long used = workspace.getCurrentOffset();
      tensor = Nd4jTensors.copyFrom(k, attached).mul(2);
      array = Nd4jTensors.copyToArray(tensor);
      assertThat(workspace.getCurrentOffset()).isEqualTo(used).isPositive();
    }
    Nd4j.getWorkspaceManager().destroyAllWorkspacesForCurrentThread();
    assertThat(tensor.toFloatArray()).containsExactly(2, 4, 6, 8, 10, 12);
    assertThat(array).isEqualTo(matrix.mul(2));
  }

  @Test
  void refusesWhatItCannotExchange() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Nd4jTensors.copyFrom(k, matrix.castTo(DataType.INT16)))
        .withMessageContainingAll("SHORT", "castTo");
    assertThatNullPointerException()
        .isThrownBy(() -> Nd4jTensors.copyFrom(k, null))
        .withMessageContaining("array");
    INDArray closedArray = matrix.dup();
    closedArray.close();
    assertThatIllegalStateException().isThrownBy(() -> Nd4jTensors.copyFrom(k, closedArray));
    for (Shape shape : new Shape[] {Shape.of(2), Shape.of(0)}) {
      Tensor closed = k.constant(1, shape);
      closed.close();
      assertThatIllegalStateException().isThrownBy(() -> Nd4jTensors.copyToArray(closed));
      assertThatIllegalStateException().isThrownBy(() -> Nd4jTensors.lend(closed, INDArray::rank));
    }
    assertThat(k.liveTensors()).isZero();
  }

  @Test
  void copiesButDoesNotLendAnotherEnginesTensor() {
    try (Backend other = Backends.open("java")) {
      Tensor tensor = Nd4jTensors.copyFrom(other, matrix);
      assertThat(Nd4jTensors.copyToArray(tensor)).isEqualTo(matrix);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Nd4jTensors.lend(tensor, INDArray::rank))
          .withMessageContainingAll("java", "copyToArray");
    }
  }

  private void assertCopied(INDArray array, Shape shape, float... values) {
    Tensor tensor = Nd4jTensors.copyFrom(k, array);
    assertThat(tensor.shape()).isEqualTo(shape);
    assertThat(tensor.toFloatArray()).containsExactly(values);
    assertThat(array.wasClosed()).isFalse();
  }
}
