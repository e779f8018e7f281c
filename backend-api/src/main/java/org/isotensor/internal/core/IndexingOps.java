package org.isotensor.internal.core;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;

/**
 * Operations that take indices. These are read and checked on the host: engines do not check them.
 */
final class IndexingOps {
  private IndexingOps() {}

  static CoreTensor gather(CoreTensor x, Tensor indices, int axis) {
    String op = "gather";
    int along = Checks.axis(op, x, axis);
    CoreTensor own = integers(op, x.core, indices);
    Shape shape = Shapes.splice(op, x.shape(), along, along + 1, own.shape().toLongArray());
    x.core.checkResult(op, x.dtype(), shape);
    return gather(
        op, x, Shapes.around(x.shape(), along), read(op, own, x.shape().dim(along)), shape);
  }

  static CoreTensor takeAlongAxis(CoreTensor x, Tensor indices, int axis) {
    String op = "takeAlongAxis";
    int along = Checks.axis(op, x, axis);
    CoreTensor own = integers(op, x.core, indices);
    Checks.rank(op, "indices", own.shape(), x.shape().rank(), "the rank of " + x.shape());
    Shape shape =
        Broadcast.shapeOf(
            op, Shapes.withDim(op, x.shape(), along, own.shape().dim(along)), own.shape());
    x.core.checkResult(op, x.dtype(), shape);
    int[] flat = flatten(read(op, own, x.shape().dim(along)), own.shape(), x.shape(), along, shape);
    return gather(op, x, Shape.of(1, x.shape().size(), 1), flat, shape);
  }

  static CoreTensor scatterAdd(CoreTensor x, Tensor indices, Tensor updates, int axis) {
    String op = "scatterAdd";
    int along = Checks.axis(op, x, axis);
    Checks.numbers(op, x);
    CoreTensor own = integers(op, x.core, indices);
    CoreTensor added = Checks.like(op, x, "updates", updates);
    Shape expected = Shapes.splice(op, x.shape(), along, along + 1, own.shape().toLongArray());
    if (!added.shape().equals(expected)) {
      throw Checks.invalid(
          op,
          "the shape of updates",
          added.shape(),
          expected + ", what the indices gather from " + x.shape());
    }
    int[] targets = read(op, own, x.shape().dim(along));
    Shape lanes = Shapes.around(x.shape(), along);
    CoreTensor y = scatter(x, lanes, targets, added);
    Derivation derivation = x.core.derive(y, x, added);
    if (derivation != null) {
      derivation.from(x, g -> g);
      derivation.from(added, g -> gather(op, g, lanes, targets, expected));
    }
    return y;
  }

  static CoreTensor oneHot(CoreTensor indices, int depth, DType dtype) {
    String op = "oneHot";
    integers(op, indices.core, indices);
    Checks.atLeast(op, "depth", depth, 0);
    int rank = indices.shape().rank();
    Shape shape = Shapes.splice(op, indices.shape(), rank, rank, depth);
    indices.core.checkResult(op, dtype, shape);
    int[] hot = read(op, indices, depth);
    return Constants.ofLongs(
        indices.core, op, dtype, shape, i -> hot[(int) i / depth] == (int) i % depth ? 1 : 0);
  }

  /**
   * The adjoint of gathering {@code indices} from a tensor of {@code shape}, seen as {@code lanes}.
   */
  static CoreTensor scatterOntoZeros(CoreTensor updates, int[] indices, Shape shape, Shape lanes) {
    try (CoreTensor zeros = Constants.zeros(updates.core, "scatterAdd", updates.dtype(), lanes);
        CoreTensor sums = scatter(zeros, lanes, indices, updates)) {
      return sums.alias("scatterAdd", shape);
    }
  }

  private static CoreTensor gather(
      String op, CoreTensor x, Shape lanes, int[] indices, Shape shape) {
    Shape stored = Shapes.withDim(op, lanes, 1, indices.length);
    CoreTensor y =
        Launch.like(x, op, shape, stored)
            .run(x, lanes, (kernels, in) -> kernels.gather(in, indices, stored));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      Shape whole = x.shape();
      derivation.from(x, g -> scatterOntoZeros(g, indices, whole, lanes));
    }
    return y;
  }

  private static CoreTensor scatter(CoreTensor x, Shape lanes, int[] indices, CoreTensor updates) {
    String op = "scatterAdd";
    if (indices.length == 0) {
      return x.alias(op, x.shape());
    }
    return Launch.like(x, op, x.shape(), lanes)
        .run(
            x,
            lanes,
            updates,
            Shapes.withDim(op, lanes, 1, indices.length),
            (kernels, base, added) -> kernels.scatterAdd(base, indices, added));
  }

  /** Turns indices along one axis into row-major indices of the source, one for each result. */
  private static int[] flatten(
      int[] indices, Shape indexShape, Shape source, int along, Shape result) {
    int[] flat = new int[(int) result.size()];
    long[] dims = result.toLongArray();
    long[] indexStrides = broadcastStrides(indexShape);
    long[] sourceStrides = broadcastStrides(source);
    long alongStride = sourceStrides[along];
    sourceStrides[along] = 0;
    for (int i = 0; i < flat.length; i++) {
      long rest = i;
      long inIndices = 0;
      long inSource = 0;
      for (int axis = dims.length - 1; axis >= 0; axis--) {
        long position = rest % dims[axis];
        rest /= dims[axis];
        inIndices += position * indexStrides[axis];
        inSource += position * sourceStrides[axis];
      }
      flat[i] = (int) (inSource + indices[(int) inIndices] * alongStride);
    }
    return flat;
  }

  private static long[] broadcastStrides(Shape shape) {
    long[] strides = new long[shape.rank()];
    Arrays.setAll(
        strides, axis -> shape.dim(axis) == 1 ? 0 : Shapes.product(shape, axis + 1, shape.rank()));
    return strides;
  }

  private static CoreTensor integers(String op, Core core, Tensor indices) {
    CoreTensor own = core.own(op, "indices", indices);
    if (!own.dtype().isInteger()) {
      throw Checks.invalid(op, "the dtype of indices", own.dtype(), "int32 or int64; use cast");
    }
    return own;
  }

  /** Returns indices into {@code length} entries, counted from the start. */
  private static int[] read(String op, CoreTensor indices, long length) {
    long[] given = Downloads.longs(op, indices, Layout.ROW_MAJOR);
    int[] checked = new int[given.length];
    for (int i = 0; i < given.length; i++) {
      if (given[i] < -length || given[i] >= length) {
        throw Checks.invalid(
            op,
            "element " + i + " of indices",
            given[i],
            length == 0 ? "none, since the axis is empty" : -length + " to " + (length - 1));
      }
      checked[i] = (int) (given[i] < 0 ? given[i] + length : given[i]);
    }
    return checked;
  }
}
