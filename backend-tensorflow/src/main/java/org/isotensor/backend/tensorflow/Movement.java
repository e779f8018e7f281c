package org.isotensor.backend.tensorflow;

import static org.isotensor.DType.INT32;
import static org.isotensor.backend.tensorflow.TfTensor.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;
import org.tensorflow.internal.c_api.TFE_TensorHandle;

/** Kernels that rearrange elements. */
interface Movement extends TfKernels {
  int MAX_BROADCAST_RANK = 5;

  /** TensorFlow keeps a kernel for each number of parts, of a size that grows with the number. */
  int MAX_PARTS = 64;

  /** Broadcasts at any rank. */
  static TFE_TensorHandle tile(Steps s, Operand<TfTensor> x, Shape result) {
    long[] repeats = new long[result.rank()];
    Arrays.setAll(repeats, axis -> result.dim(axis) / x.shape().dim(axis));
    return s.op("Tile", input(x), s.longs(repeats));
  }

  @Override
  default TfTensor transpose(Operand<TfTensor> x, int[] permutation, Shape result) {
    return compute(x.dtype(), s -> s.transpose(input(x), permutation));
  }

  @Override
  default TfTensor broadcast(Operand<TfTensor> x, Shape result) {
    // BroadcastTo is the faster, but takes five axes at most.
    return compute(
        x.dtype(),
        s ->
            result.rank() <= MAX_BROADCAST_RANK
                ? s.op("BroadcastTo", input(x), s.longs(result.toLongArray()))
                : tile(s, x, result));
  }

  @Override
  default TfTensor slice(Operand<TfTensor> x, long start, long step, Shape result) {
    long count = result.dim(1);
    return compute(
        x.dtype(),
        s -> {
          var begin = s.longs(0, start, 0);
          if (step == 1 || count == 1) {
            return s.op("Slice", input(x), begin, s.longs(result.toLongArray()));
          }
          var end = s.longs(result.dim(0), start + (count - 1) * step + 1, result.dim(2));
          return s.op("StridedSlice", input(x), begin, end, s.longs(1, step, 1));
        });
  }

  @Override
  default TfTensor flip(Operand<TfTensor> x) {
    return compute(x.dtype(), s -> s.op("ReverseV2", input(x), s.ints(1)));
  }

  @Override
  default TfTensor concat(List<Operand<TfTensor>> parts, Shape result) {
    DType dtype = parts.get(0).dtype();
    return compute(dtype, s -> join(s, parts.stream().map(TfTensor::input).toList(), dtype));
  }

  @Override
  default TfTensor gather(Operand<TfTensor> x, int[] indices, Shape result) {
    return compute(x.dtype(), s -> s.op("GatherV2", input(x), s.ints(indices), s.axis(1)));
  }

  @Override
  default TfTensor scatterAdd(Operand<TfTensor> x, int[] indices, Operand<TfTensor> updates) {
    return compute(
        x.dtype(),
        s -> {
          // TensorScatterAdd indexes the leading axis only.
          var target = s.transpose(input(x), 1, 0, 2);
          var addends = s.transpose(input(updates), 1, 0, 2);
          var rows = s.reshape(s.ints(indices), indices.length, 1);
          return s.transpose(s.op("TensorScatterAdd", target, rows, addends), 1, 0, 2);
        });
  }

  private static TFE_TensorHandle join(Steps s, List<TFE_TensorHandle> parts, DType dtype) {
    int count = parts.size();
    if (count == 1) {
      return parts.get(0);
    }
    if (count > MAX_PARTS) {
      List<TFE_TensorHandle> groups = new ArrayList<>();
      for (int first = 0; first < count; first += MAX_PARTS) {
        groups.add(join(s, parts.subList(first, Math.min(count, first + MAX_PARTS)), dtype));
      }
      return join(s, groups, dtype);
    }
    TFE_TensorHandle[] inputs = parts.toArray(new TFE_TensorHandle[count + 1]);
    inputs[count] = s.axis(1);
    return s.op(
        "ConcatV2", set -> set.integer("N", count).type("T", dtype).type("Tidx", INT32), inputs);
  }
}
