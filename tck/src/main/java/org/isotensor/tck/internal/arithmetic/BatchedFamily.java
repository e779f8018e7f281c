package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT32;
import static org.isotensor.tck.internal.arithmetic.Batched.rows;
import static org.isotensor.tck.internal.arithmetic.Batched.unary;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.AttentionOptions;
import org.isotensor.ConvolutionOptions;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.CrossEntropyOptions.Reduction;
import org.isotensor.DType;
import org.isotensor.Interpolation;
import org.isotensor.PoolingOptions;
import org.isotensor.RopeOptions;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.compute.reference.Dims;

/**
 * Related calls on batches, which make one check. A row has some 500 elements, so that a few dozen
 * rows fill more than one tile or block of each host kernel.
 *
 * @param needs the dtypes that the calls need besides their own
 */
record BatchedFamily(String name, List<DType> needs, List<Batched> calls) {
  private static final double EPSILON = 1e-5;
  private static final int CLASSES = 500;
  private static final ConvolutionOptions PADDED = ConvolutionOptions.defaults().withPadding(1);

  /** Returns the calls whose results have a row for each row of the batch. */
  static Stream<BatchedFamily> rowByRow() {
    return Stream.of(
        ofProducts(),
        new BatchedFamily("reductions", List.of(BOOL), reductions()),
        new BatchedFamily("normalizations", List.of(), normalizations()),
        new BatchedFamily("losses", List.of(INT32), losses()),
        new BatchedFamily("attention", List.of(), attention()),
        new BatchedFamily("convolutions", List.of(), convolutions()),
        new BatchedFamily("pooling", List.of(), pooling()),
        new BatchedFamily("volumes", List.of(), volumes()),
        new BatchedFamily("element-wise functions", List.of(BOOL), elementwise()));
  }

  static BatchedFamily ofProducts() {
    return new BatchedFamily("products", List.of(), products());
  }

  /** Returns calls that add across the rows. */
  static BatchedFamily acrossRows() {
    return new BatchedFamily(
        "sums over a batch",
        List.of(INT32),
        List.of(
            unary("sum of everything", Tensor::sum, 500),
            unary("sum of the rows", x -> x.sum(0), 500),
            unary("cumsum of the rows", x -> x.cumsum(0), 500),
            Batched.of(
                "batchNorm in training",
                t -> t.get(0).batchNorm(t.get(1), t.get(2), EPSILON).output(),
                rows(20, 25),
                Dims.of(20),
                Dims.of(20)),
            Batched.of(
                "mean crossEntropy",
                t -> t.get(0).crossEntropy(labels(t.get(1), CLASSES)),
                rows(CLASSES),
                rows()),
            Batched.of(
                "scatterAdd",
                t -> t.get(2).scatterAdd(labels(t.get(1), 7), t.get(0), 0),
                rows(500),
                rows(),
                Dims.of(7, 500))));
  }

  /** Returns a check of these calls for each dtype. */
  Stream<Check> checks(String rule, List<DType> dtypes, BiConsumer<Context, DType> body) {
    int rank = calls.stream().mapToInt(Batched::rank).max().orElseThrow();
    return Check.each(rule, name, dtypes, body).stream()
        .map(check -> check.needs(needs.toArray(DType[]::new)).needsRank(rank));
  }

  private static List<Batched> products() {
    Function<List<Tensor>, Tensor> matmul = t -> t.get(0).matmul(t.get(1));
    return List.of(
        Batched.of("matmul", matmul, rows(520), Dims.of(520, 40)),
        Batched.of("matmul with a vector", matmul, rows(520), Dims.of(520)),
        Batched.of("matmul of sequences", matmul, rows(16, 30), Dims.of(30, 9)),
        Batched.of("matmul of two batches", matmul, rows(2, 260), rows(260, 3)),
        Batched.of(
            "matmul from the left", t -> t.get(1).matmul(t.get(0)), rows(260, 2), Dims.of(9, 260)),
        Batched.of(
            "einsum of two operands",
            t -> t.get(0).backend().einsum("btij,jik->bkt", t.get(0), t.get(1)),
            rows(2, 13, 20),
            Dims.of(20, 13, 9)),
        Batched.of(
            "linear",
            t -> t.get(0).linear(t.get(1), t.get(2)),
            rows(300),
            Dims.of(260, 300),
            Dims.of(260)));
  }

  private static List<Batched> reductions() {
    return List.of(
        unary("sum", x -> x.sum(1), 520),
        unary("sum of columns", x -> x.sum(1), 260, 2),
        unary("sum around the batch", x -> x.transpose(1, 0, 2).sum(0, 2), 20, 25),
        unary("mean", x -> x.mean(1, 2), 20, 25),
        unary("max", x -> x.max(1), 520),
        unary("cumsum", x -> x.cumsum(1), 520),
        unary("variance around the batch", x -> x.transpose(1, 0, 2).variance(0, 2), 20, 25),
        unary("logSumExp", x -> x.logSumExp(1), 520),
        unary("norm of columns", x -> x.norm(2, 1), 260, 2),
        unary("prod", x -> x.prod(2), 20, 25));
  }

  private static List<Batched> normalizations() {
    int[] channels = {6};
    return List.of(
        unary("softmax", x -> x.softmax(1), 520),
        unary("logSoftmax of columns", x -> x.logSoftmax(1), 100, 5),
        unary("layerNorm of columns", x -> x.layerNorm(1, EPSILON), 20, 25),
        Batched.of(
            "layerNorm",
            t -> t.get(0).layerNorm(t.get(1), t.get(2), EPSILON),
            rows(500),
            Dims.of(500),
            Dims.of(500)),
        Batched.of("rmsNorm", t -> t.get(0).rmsNorm(t.get(1), EPSILON), rows(5, 100), Dims.of(100)),
        Batched.of(
            "groupNorm",
            t -> t.get(0).groupNorm(3, t.get(1), t.get(2), EPSILON),
            rows(6, 9, 9),
            channels,
            channels),
        Batched.of(
            "batchNorm with statistics given",
            t -> t.get(0).batchNorm(t.get(1), t.get(2), t.get(2), t.get(1).square(), EPSILON),
            rows(20, 25),
            Dims.of(20),
            Dims.of(20)));
  }

  private static List<Batched> losses() {
    CrossEntropyOptions each = CrossEntropyOptions.defaults().withReduction(Reduction.NONE);
    CrossEntropyOptions involved =
        each.withSmoothing(0.1)
            .withIgnoredLabel(3)
            .withClassWeights(IntStream.range(0, 20).mapToDouble(i -> 0.3 + i).toArray());
    return List.of(
        Batched.of(
            "crossEntropy",
            t -> t.get(0).crossEntropy(labels(t.get(1), CLASSES), each),
            rows(CLASSES),
            rows()),
        Batched.of(
            "crossEntropy with options",
            t -> t.get(0).crossEntropy(labels(t.get(1), 20), involved),
            rows(20, 25),
            rows(25)),
        Batched.of(
            "crossEntropy of probabilities",
            t -> t.get(0).crossEntropy(t.get(1).softmax(1), each),
            rows(CLASSES),
            rows(CLASSES)));
  }

  private static List<Batched> attention() {
    AttentionOptions options = AttentionOptions.defaults();
    return List.of(
        Batched.of(
            "causal attention with a mask",
            t -> t.get(0).attention(t.get(1), t.get(2), options.withCausal().withMask(t.get(3))),
            rows(2, 16, 16),
            rows(1, 16, 16),
            rows(1, 16, 5),
            rows(1, 16, 16)),
        Batched.of(
            "attention of queries to shared keys",
            t -> t.get(0).attention(t.get(1), t.get(2)),
            rows(260),
            Dims.of(20, 260),
            Dims.of(20, 9)),
        unary("rope", x -> x.rope(RopeOptions.defaults().withOffset(5)), 2, 16, 16));
  }

  private static List<Batched> convolutions() {
    return List.of(
        Batched.of(
            "conv1d",
            t -> t.get(0).conv1d(t.get(1), PADDED.withGroups(2)),
            rows(4, 125),
            Dims.of(6, 2, 3)),
        Batched.of(
            "conv2d",
            t -> t.get(0).conv2d(t.get(1), t.get(2), PADDED),
            rows(30, 4, 4),
            Dims.of(5, 30, 3, 3),
            Dims.of(5)),
        Batched.of(
            "pointwise conv2d",
            t -> t.get(0).conv2d(t.get(1), ConvolutionOptions.defaults()),
            rows(20, 5, 5),
            Dims.of(9, 20, 1, 1)),
        Batched.of(
            "depthwise conv2d",
            t -> t.get(0).conv2d(t.get(1), PADDED.withGroups(20)),
            rows(20, 5, 5),
            Dims.of(20, 1, 3, 3)),
        Batched.of(
            "convTranspose2d",
            t -> t.get(0).convTranspose2d(t.get(1), PADDED.withStride(2)),
            rows(20, 5, 5),
            Dims.of(20, 3, 3, 3)),
        unary("im2col", x -> x.im2col(Window.of(2, 2).stride(1, 2)), 5, 10, 10));
  }

  private static List<Batched> pooling() {
    PoolingOptions overlapping = PoolingOptions.of(3, 3).withStride(2).withPadding(1);
    return List.of(
        unary("maxPool", x -> x.maxPool(overlapping), 5, 10, 10),
        unary("avgPool", x -> x.avgPool(overlapping), 5, 10, 10),
        unary("adaptiveAvgPool2d", x -> x.adaptiveAvgPool2d(1, 1), 5, 10, 10),
        unary("bilinear resize", x -> x.resize(7, 13, Interpolation.BILINEAR), 5, 10, 10),
        unary("nearest resize", x -> x.resize(13, 7, Interpolation.NEAREST), 5, 10, 10));
  }

  private static List<Batched> volumes() {
    return List.of(
        Batched.of(
            "conv3d",
            t -> t.get(0).conv3d(t.get(1), ConvolutionOptions.defaults()),
            rows(4, 5, 5, 5),
            Dims.of(3, 4, 2, 2, 2)),
        unary("maxPool", x -> x.maxPool(PoolingOptions.of(2, 2, 2)), 4, 5, 5, 5));
  }

  /** An odd length puts each row at another place in a vector, and some in the loop's tail. */
  private static List<Batched> elementwise() {
    return List.of(
        unary("activations", x -> x.gelu().add(x.silu()).add(x.geluTanh()).add(x.elu()), 499),
        Batched.of(
            "a power for each row",
            t -> t.get(0).abs().pow(t.get(1).round().mul(0.5).add(2)),
            rows(499),
            rows(1)),
        Batched.of("functions", t -> gates(t), rows(499), rows(499)),
        Batched.of(
            "a fused function",
            t -> t.get(0).backend().fuse((in, none) -> List.of(gates(in))).apply(t).get(0),
            rows(499),
            rows(499)));
  }

  private static Tensor gates(List<Tensor> t) {
    return t.get(0).sigmoid().mul(t.get(1).tanh()).add(t.get(1).exp());
  }

  /** Turns floats into integers that are spread over the classes. */
  private static Tensor labels(Tensor floats, int classes) {
    return floats.mul(10_000).cast(INT32).mod(classes);
  }
}
