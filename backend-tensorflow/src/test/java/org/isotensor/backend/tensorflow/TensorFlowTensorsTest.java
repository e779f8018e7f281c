package org.isotensor.backend.tensorflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.bytedeco.javacpp.PointerScope;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tensorflow.Graph;
import org.tensorflow.RawTensor;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.ndarray.StdArrays;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TBfloat16;
import org.tensorflow.types.TFloat16;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt64;
import org.tensorflow.types.TString;
import org.tensorflow.types.TUint8;
import org.tensorflow.types.family.TType;

class TensorFlowTensorsTest {
  @AutoClose private final Backend k = Backends.open("tensorflow");
  @AutoClose private final Backend java = Backends.open("java");
  private final Tensor matrix = k.tensor(new float[] {1, 2, 3, 4, 5, 6}, Shape.of(2, 3));

  @Test
  void copiesKeepTheLayoutAndOutliveTheirSource() {
    Tensor ours;
    try (TInt64 theirs =
        TInt64.tensorOf(StdArrays.ndCopyOf(new long[][] {{1, 2, 3}, {4, 5, Long.MAX_VALUE}}))) {
      ours = TensorFlowTensors.copyFrom(k, theirs);
      theirs.setLong(-1, 0, 0);
    }
    assertThat(ours.toLongArray()).containsExactly(1, 2, 3, 4, 5, Long.MAX_VALUE);

    try (TFloat32 theirs = (TFloat32) TensorFlowTensors.copyToTensor(matrix)) {
      matrix.close();
      assertThat(StdArrays.array2dCopyOf(theirs))
          .isDeepEqualTo(new float[][] {{1, 2, 3}, {4, 5, 6}});
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "INT8")
  void everyDtypeAndShapeTravelsBetweenEngines(DType dtype) {
    for (Shape shape : new Shape[] {Shape.of(), Shape.of(2, 0, 3), Shape.of(3, 1, 2)}) {
      Tensor x = k.range(1, shape.size() + 1, 1, DType.INT32).mod(3).cast(dtype).reshape(shape);
      try (TType theirs = TensorFlowTensors.copyToTensor(x.copyTo(java))) {
        assertSame(TensorFlowTensors.copyFrom(k, theirs), x);
      }
      assertSame(TensorFlowTensors.lend(x, raw -> TensorFlowTensors.copyFrom(java, raw)), x);
    }
  }

  @Test
  void narrowTensorsHaveTensorFlowsOwnTypes() {
    Tensor x = k.tensor(new float[] {1.5f, 200}, Shape.of(2));
    try (TFloat16 half = (TFloat16) TensorFlowTensors.copyToTensor(x.cast(DType.FLOAT16));
        TBfloat16 brain = (TBfloat16) TensorFlowTensors.copyToTensor(x.cast(DType.BFLOAT16));
        TUint8 bytes = (TUint8) TensorFlowTensors.copyToTensor(x.cast(DType.UINT8))) {
      assertThat(StdArrays.array1dCopyOf(half)).containsExactly(1.5f, 200);
      assertThat(StdArrays.array1dCopyOf(brain)).containsExactly(1.5f, 200);
      assertThat(StdArrays.array1dCopyOf(bytes)).containsExactly(1, 200);
    }
  }

  @Test
  void refusesInt8WhichTensorFlowJavaLacks() {
    for (Shape shape : new Shape[] {Shape.of(2), Shape.of(0)}) {
      Tensor x = k.constant(1, shape, DType.INT8);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> TensorFlowTensors.copyToTensor(x))
          .withMessageContainingAll("copyToTensor:", "int8", "cast it to int32");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> TensorFlowTensors.lend(x, RawTensor::numBytes))
          .withMessageContainingAll("lend:", "int8", "cast it to int32");
    }
  }

  @Test
  void lendsTheSameMemoryInTheTensorsShape() {
    Tensor view = matrix.reshape(3, 2);

    RawTensor escaped =
        TensorFlowTensors.lend(
            view,
            raw -> {
              assertThat(raw.shape().asArray()).containsExactly(3, 2);
              raw.data().asFloats().setFloat(9, 0);
              return raw;
            });

    assertThat(matrix.toFloatArray()).containsExactly(9, 2, 3, 4, 5, 6);
    assertThatIllegalStateException().isThrownBy(escaped::numBytes);
  }

  @Test
  void aLentTensorFeedsASession() {
    try (Graph graph = new Graph();
        Session session = new Session(graph)) {
      Ops tf = Ops.create(graph);
      var x = tf.placeholder(TFloat32.class);
      var y = tf.math.neg(x);
      try (Result result =
          TensorFlowTensors.lend(matrix, raw -> session.runner().feed(x, raw).fetch(y).run())) {
        assertThat(TensorFlowTensors.copyFrom(k, result.get(0)).toFloatArray())
            .containsExactly(-1, -2, -3, -4, -5, -6);
      }
    }
    assertThat(matrix.toFloatArray()).containsExactly(1, 2, 3, 4, 5, 6);
  }

  @Test
  void tensorsOutliveTheCallersPointerScope() {
    Tensor doubled;
    try (PointerScope unused = new PointerScope()) {
      doubled = matrix.add(matrix);
    }
    assertThat(doubled.neg().toFloatArray()).containsExactly(-2, -4, -6, -8, -10, -12);
  }

  @Test
  void refusesWhatItCannotExchange() {
    try (TString text = TString.scalarOf("text")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> TensorFlowTensors.copyFrom(k, text))
          .withMessageContaining("DT_STRING");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TensorFlowTensors.lend(matrix.copyTo(java), RawTensor::numBytes))
        .withMessageContaining("engine java");
  }

  @Test
  void refusesClosedTensors() {
    TFloat32 theirs = TFloat32.scalarOf(1);
    Tensor empty = k.constant(0, Shape.of(0));
    theirs.close();
    empty.close();
    matrix.close();

    assertThatIllegalStateException().isThrownBy(() -> TensorFlowTensors.copyFrom(k, theirs));
    for (Tensor closed : new Tensor[] {matrix, empty}) {
      assertThatIllegalStateException().isThrownBy(() -> TensorFlowTensors.copyToTensor(closed));
      assertThatIllegalStateException()
          .isThrownBy(() -> TensorFlowTensors.lend(closed, RawTensor::numBytes));
    }
  }

  private static void assertSame(Tensor actual, Tensor expected) {
    assertThat(actual.dtype()).isEqualTo(expected.dtype());
    assertThat(actual.shape()).isEqualTo(expected.shape());
    assertThat(actual.cast(DType.INT32).toIntArray())
        .isEqualTo(expected.cast(DType.INT32).toIntArray());
  }
}
