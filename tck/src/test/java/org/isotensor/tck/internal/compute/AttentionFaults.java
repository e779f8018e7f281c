package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.Fault.fault;
import static org.isotensor.tck.WrongKernel.kernelOfSeveral;

import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.isotensor.AttentionOptions;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.AttentionInputs;
import org.isotensor.spi.Heads;
import org.isotensor.tck.Fault;
import org.isotensor.tck.WrongKernel;

/** Engines that get attention wrong. */
public final class AttentionFaults {
  private AttentionFaults() {}

  public static List<Fault> all() {
    return List.of(
        forward(
            "17.1",
            "key heads that take turns",
            in -> {
              int group = (int) (in.queries().shape().dim(1) / in.keys().shape().dim(1));
              Tensor keys = read(in.keys()).tile(1, group, 1, 1);
              Tensor values = read(in.values()).tile(1, group, 1, 1);
              return read(in.queries()).attention(keys, values, options(in));
            }),
        forward(
            "17.2",
            "a softmax that overflows",
            in -> {
              Tensor keys = read(in.keys()).transpose(0, 1, 3, 2);
              Tensor powers = read(in.queries()).matmul(keys).mul(in.scale()).exp();
              return powers.div(powers.sumKeepDims(3)).matmul(read(in.values()));
            }),
        forward(
            "17.3",
            "causality that lines up the last query with the last key",
            in -> {
              long offset = in.keys().shape().dim(2) - in.queries().shape().dim(2);
              return attend(in, options(in).withCausal(Math.max(offset, in.causalOffset())));
            }),
        forward(
            "17.4",
            "a hidden NaN that spreads",
            in -> attend(in, options(in)).add(read(in.values()).mul(0).sumKeepDims(1, 2))),
        fault(
            "17.5",
            "a backward pass that is never causal",
            kernelOfSeveral("attentionGradient", FLOAT32, AttentionFaults::acausalGradients),
            "gradient",
            "first bad index"),
        forward(
            "17.6",
            "keys that are read from the start of their source",
            in ->
                read(in.queries()).attention(read(in.keys(), 0), read(in.values()), options(in))));
  }

  /** The host's backward kernel ignores the logarithms of the sums, so any will do. */
  private static Fault forward(
      String rule, String name, Function<AttentionInputs<?>, Tensor> formula) {
    return fault(
        rule,
        name,
        kernelOfSeveral(
            "attention",
            FLOAT32,
            c -> {
              Tensor result =
                  formula.apply(c.argument(AttentionInputs.class)).transpose(0, 2, 1, 3);
              return List.of(result, result.sum(3));
            }),
        "attention",
        "first bad index");
  }

  private static List<Tensor> acausalGradients(WrongKernel.Call c) {
    AttentionInputs<?> in = c.argument(AttentionInputs.class);
    AttentionOptions options = options(in).withCausal(Long.MAX_VALUE);
    return WrongKernel.gradients(
            t -> t.get(0).attention(t.get(1), t.get(2), options),
            List.of(read(in.queries()), read(in.keys()), read(in.values())),
            read(c.argument(Heads.class)))
        .stream()
        .map(gradient -> gradient.transpose(0, 2, 1, 3))
        .toList();
  }

  private static Tensor attend(AttentionInputs<?> in, AttentionOptions options) {
    return read(in.queries()).attention(read(in.keys()), read(in.values()), options);
  }

  static AttentionOptions options(AttentionInputs<?> in) {
    AttentionOptions options =
        AttentionOptions.defaults().withScale(in.scale()).withCausal(in.causalOffset());
    return in.mask() == null ? options : options.withMask(read(in.mask()));
  }

  static Tensor read(Heads<?> x) {
    return read(x, x.offset());
  }

  private static Tensor read(Heads<?> x, long offset) {
    Shape shape = x.shape();
    long[] strides = {x.batchStride(), x.headStride(), x.rowStride(), x.columnStride()};
    LongStream indices = LongStream.of(offset);
    for (int axis = 0; axis < strides.length; axis++) {
      long length = shape.dim(axis);
      long stride = strides[axis];
      indices = indices.flatMap(start -> LongStream.range(0, length).map(i -> start + i * stride));
    }
    Tensor source = WrongKernel.tensor(x.source()).reshape(-1);
    return source.gather(source.backend().tensor(indices.toArray(), shape), 0);
  }
}
