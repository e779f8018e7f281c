package org.isotensor.internal.ops;

import static org.isotensor.ScatterMode.ADD;
import static org.isotensor.ScatterMode.MAX;
import static org.isotensor.ScatterMode.MULTIPLY;
import static org.isotensor.ScatterMode.REPLACE;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.isotensor.AttentionOptions;
import org.isotensor.ConvolutionOptions;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.DType;
import org.isotensor.GridIndexing;
import org.isotensor.Interpolation;
import org.isotensor.PadMode;
import org.isotensor.PoolingOptions;
import org.isotensor.RopeOptions;
import org.isotensor.Scan;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.random.Seed;

/**
 * Calls on two tensors of the shape {@link #SHAPE}. Each has one operation that computes, among any
 * number of copies.
 */
final class NarrowCalls {
  static final Shape SHAPE = Shape.of(2, 4, 4, 4);
  static final Map<String, BinaryOperator<Tensor>> OF_NUMBERS = new LinkedHashMap<>();
  static final Map<String, BinaryOperator<Tensor>> OF_FLOATS = new LinkedHashMap<>();

  private static final long[] WIDTHS = {0, 1, 0, 2};
  private static final ConvolutionOptions PADDED = ConvolutionOptions.defaults().withPadding(1);

  private NarrowCalls() {}

  static {
    copies();
    reductions();
    searches();
    scatters();
    images();
    layers();
  }

  private static void copies() {
    any("transpose", (a, b) -> a.transpose(3, 0, 2, 1));
    any("slice", (a, b) -> a.slice(3, 3, 0, -2));
    any("concat", (a, b) -> a.concat(1, b, a));
    any("stack", (a, b) -> a.stack(2, b));
    any("tile", (a, b) -> a.tile(3, 1, 5));
    any("roll", (a, b) -> a.roll(3, 2));
    any("repeat", (a, b) -> a.repeat(3, 3));
    any("repeat by counts", (a, b) -> a.repeat(indices(a, 0, 3, 1, 2), 1));
    any("tril", (a, b) -> a.tril());
    any("diag", (a, b) -> row(a).diag());
    any("pad", (a, b) -> a.pad(WIDTHS, WIDTHS, 3));
    any("pad by reflection", (a, b) -> a.pad(WIDTHS, WIDTHS, PadMode.REFLECT));
    any("gather", (a, b) -> a.gather(indices(a, 1, 1, 3, 1, 1), 2));
    any("gatherAt", (a, b) -> a.gatherAt(List.of(indices(a, 1, 1, 1), indices(a, 2, 2, 2)), 1));
    any("where", (a, b) -> a.gt(b).where(a, row(b)));
    any(
        "meshgrid",
        (a, b) -> a.backend().meshgrid(List.of(row(a), row(b)), GridIndexing.CARTESIAN).get(0));
    floats("im2col", (a, b) -> a.im2col(Window.of(2, 2).padding(1)));
  }

  private static void reductions() {
    any("sum", (a, b) -> a.sum(0, 3));
    any("sum of nothing", (a, b) -> a.slice(1, 0, 0).sum(1));
    any("sum of a view", (a, b) -> a.transpose().sumKeepDims(1));
    any("max", (a, b) -> a.max(1, 3));
    any("prod", (a, b) -> a.prod(3));
    any("cumsum", (a, b) -> a.cumsum(2));
    any("exclusive cumsum", (a, b) -> a.cumsum(2, Scan.REVERSED_EXCLUSIVE));
    any("cumprod", (a, b) -> a.cumprod(1, Scan.EXCLUSIVE));
    any("diff", (a, b) -> a.diff(3, 2));
    any("countNonzero", (a, b) -> a.tril().countNonzero(3));
    any("all", (a, b) -> a.tril().all(3));
    any("einsum", (a, b) -> a.backend().einsum("bijk,bikl,l->jl", a, b, row(a)));
    any("trace", (a, b) -> a.backend().einsum("bijj->i", a));
    any("tensordot", (a, b) -> a.tensordot(b, new int[] {0, 2}, new int[] {0, 1}));
    any("vecdot", (a, b) -> a.vecdot(b, -1));
    any("broadcast mul", (a, b) -> a.mul(row(b).broadcastTo(SHAPE)));
    any("transposed sub", (a, b) -> a.transpose().sub(b.transpose()));
    floats("mean", (a, b) -> a.slice(3, 0, 3).mean(1, 3));
    floats("variance", (a, b) -> a.variance(1, 2));
    floats("std", (a, b) -> a.std(new int[] {3}, 1));
    floats("logSumExp", (a, b) -> a.logSumExp(2));
    for (double order : new double[] {1, 2, 3, Double.POSITIVE_INFINITY}) {
      floats("norm " + order, (a, b) -> a.norm(order, 1));
    }
  }

  private static void searches() {
    any("argmax", (a, b) -> a.argmax(2));
    any("argsort", (a, b) -> a.argsortDescending(1));
    any("sort", (a, b) -> a.reshape(-1).sort(0));
    any("topK", (a, b) -> a.reshape(2, -1).topK(3, 1).values());
    any("searchSorted", (a, b) -> a.reshape(-1).sort(0).searchSorted(b));
    any("isIn", (a, b) -> a.isIn(a.slice(0, 0, 1)));
    any("nonzero", (a, b) -> a.tril().nonzero().get(3));
    any("unique", (a, b) -> a.tril().unique().values());
  }

  private static void scatters() {
    any("scatterAdd", (a, b) -> a.scatterAdd(indices(a, 2, 0, 2, 2), b, 1));
    for (var mode : List.of(ADD, REPLACE, MULTIPLY, MAX)) {
      any(
          "scatterAt " + mode,
          (a, b) -> a.scatterAt(List.of(indices(a, 2, 0, 2, 2)), row(b), 2, mode));
    }
  }

  private static void images() {
    floats("col2im", (a, b) -> a.reshape(2, 16, 4).col2im(3, 3, Window.of(2, 2)));
    floats("conv1d", (a, b) -> a.reshape(2, 4, 16).conv1d(b.reshape(8, 4, 4), PADDED));
    floats("conv2d", (a, b) -> a.conv2d(b, row(b).slice(0, 0, 2), PADDED));
    floats("convTranspose2d", (a, b) -> a.convTranspose2d(b.reshape(4, 2, 4, 4), PADDED));
    floats("maxPool2d", (a, b) -> a.maxPool2d(Window.of(2, 2)));
    floats("avgPool", (a, b) -> a.avgPool(PoolingOptions.of(3, 3).withStride(1)));
    floats("adaptiveAvgPool2d", (a, b) -> a.adaptiveAvgPool2d(3, 1));
    floats("resize", (a, b) -> a.resize(7, 5, Interpolation.BILINEAR));
  }

  private static void layers() {
    floats("softmax", (a, b) -> a.softmax(3));
    floats("logSoftmax", (a, b) -> a.logSoftmax(1));
    floats("l2Normalize", (a, b) -> a.l2Normalize(2));
    floats("layerNorm", (a, b) -> a.layerNorm(row(b), row(b).flip(), 1e-5));
    floats("layerNorm on an axis", (a, b) -> a.layerNorm(1, 1e-5));
    floats("layerNorm with whole parameters", (a, b) -> a.layerNorm(b, b.flip(), 1e-5));
    floats("rmsNorm", (a, b) -> a.rmsNorm(row(b), 1e-5));
    floats("groupNorm", (a, b) -> a.groupNorm(2, row(b), row(b).flip(), 1e-5));
    floats("batchNorm", (a, b) -> a.batchNorm(row(b), row(b).flip(), 1e-5).output());
    floats("batchNorm's variance", (a, b) -> a.batchNorm(row(b), row(b), 1e-5).variance());
    floats(
        "batchNorm by given statistics",
        (a, b) -> a.batchNorm(row(b), row(b), row(a), row(b).abs(), 1e-5));
    floats("dropout", (a, b) -> a.dropout(0.3, Seed.of(2)));
    floats("rope", (a, b) -> a.rope(RopeOptions.defaults().withOffset(5)));
    floats("rope of a view", (a, b) -> a.swapAxes(1, 2).rope(RopeOptions.defaults()));
    floats(
        "attention", (a, b) -> a.attention(b, b.flip(), AttentionOptions.defaults().withCausal()));
    floats(
        "attention with an additive mask",
        (a, b) -> a.attention(b, b.flip(), AttentionOptions.defaults().withMask(row(a))));
    floats(
        "attention with a bool mask",
        (a, b) -> a.attention(b, b.flip(), AttentionOptions.defaults().withMask(a.gt(b))));
    floats(
        "crossEntropy",
        (a, b) ->
            a.reshape(4, -1)
                .crossEntropy(
                    indices(a, 3, 0, 31, 7), CrossEntropyOptions.defaults().withSmoothing(0.1)));
    floats(
        "crossEntropy of probabilities",
        (a, b) ->
            a.crossEntropy(
                b.abs(), CrossEntropyOptions.defaults().withClassWeights(0.1, 0.7, 1.3, 0.999)));
    floats("mul by a number", (a, b) -> a.mul(0.999));
    floats("rdiv of a number", (a, b) -> a.rdiv(0.3));
    floats("hypot", Tensor::hypot);
    floats("copySign", Tensor::copySign);
    floats("tanh", (a, b) -> a.tanh());
    floats("relu", (a, b) -> a.relu());
    floats("elu", (a, b) -> a.elu(0.999));
    floats("clip", (a, b) -> a.clip(-0.3, 0.7));
  }

  private static void any(String name, BinaryOperator<Tensor> call) {
    OF_NUMBERS.put(name, call);
    floats(name, call);
  }

  private static void floats(String name, BinaryOperator<Tensor> call) {
    OF_FLOATS.put(name, call);
  }

  private static Tensor row(Tensor x) {
    return x.reshape(-1).slice(0, 8, 12);
  }

  /** They are narrow whenever {@code x} is. */
  private static Tensor indices(Tensor x, int... values) {
    Tensor indices = x.backend().tensor(values, Shape.of(values.length));
    return x.dtype().byteSize() < Integer.BYTES ? indices.cast(DType.UINT8) : indices;
  }
}
