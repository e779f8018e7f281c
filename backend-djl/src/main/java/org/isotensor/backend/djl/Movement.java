package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;

/** Kernels that rearrange elements. */
interface Movement extends DjlKernels {
  @Override
  default DjlTensor transpose(Operand<DjlTensor> x, int[] permutation, Shape result) {
    long[] axes = Arrays.stream(permutation).asLongStream().toArray();
    return copyOfView(x, result, array -> JniUtils.permute(array, axes));
  }

  @Override
  default DjlTensor broadcast(Operand<DjlTensor> x, Shape result) {
    return copyOfView(x, result, array -> array);
  }

  @Override
  default DjlTensor slice(Operand<DjlTensor> x, long start, long step, Shape result) {
    long last = start + (result.dim(1) - 1) * step;
    return copyOfView(
        x, result, array -> JniUtils.slice(array, 1, start, last + 1, last == start ? 1 : step));
  }

  @Override
  default DjlTensor flip(Operand<DjlTensor> x) {
    return compute(x.dtype(), s -> JniUtils.flip(input(x), new long[] {1}));
  }

  @Override
  default DjlTensor concat(List<Operand<DjlTensor>> parts, Shape result) {
    PtNDArray[] arrays = parts.stream().map(DjlTensor::input).toArray(PtNDArray[]::new);
    return compute(parts.get(0).dtype(), s -> JniUtils.cat(arrays, 1));
  }

  @Override
  default DjlTensor gather(Operand<DjlTensor> x, int[] indices, Shape result) {
    long[] dims = result.toLongArray();
    return compute(
        x.dtype(),
        s -> {
          // Embedding copies whole rows, where gather reads an index for each element.
          if (dims[0] == 1) {
            PtNDArray rows = Steps.reshape(input(x), x.shape().dim(1), dims[2]);
            return Steps.reshape(JniUtils.embedding(s.indices(indices), rows, false), dims);
          }
          PtNDArray column = Steps.reshape(s.indices(indices), 1, dims[1], 1);
          return JniUtils.gather(
              input(x), JniUtils.broadcast(column, new ai.djl.ndarray.types.Shape(dims)), 1);
        });
  }

  @Override
  default DjlTensor scatterAdd(Operand<DjlTensor> x, int[] indices, Operand<DjlTensor> updates) {
    long[] dims = x.shape().toLongArray();
    return compute(
        x.dtype(),
        s -> {
          // DJL's scatter overwrites, but adding a sparse array sums repeats on its leading axis.
          PtNDArray target =
              s.copy(JniUtils.transpose(input(x), 0, 1), x.dtype(), dims[1], dims[0], dims[2]);
          PtNDArray addends = JniUtils.transpose(input(updates), 0, 1);
          if (dims[0] > 1) {
            addends = s.copy(addends, x.dtype(), indices.length, dims[0], dims[2]);
          }
          PtNDArray rows = Steps.reshape(s.indices(indices), 1, indices.length);
          JniUtils.addi(target, JniUtils.createSparseCoo(rows, addends, target.getShape()));
          return dims[0] == 1
              ? Steps.reshape(target, dims)
              : s.copy(JniUtils.transpose(target, 0, 1), x.dtype(), dims);
        });
  }

  /** PyTorch answers these with a strided view, which would keep all of the operand alive. */
  private DjlTensor copyOfView(Operand<DjlTensor> x, Shape result, UnaryOperator<PtNDArray> view) {
    return compute(x.dtype(), s -> s.copy(view.apply(input(x)), x.dtype(), result.toLongArray()));
  }
}
