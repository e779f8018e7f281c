package org.isotensor.tck.internal.compute;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.isotensor.AttentionOptions;
import org.isotensor.RopeOptions;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Attention;
import org.isotensor.tck.internal.compute.reference.Rope;

/** Attention and rotary positions, each with its reference. */
public final class AttentionOps {
  public static final AttentionOptions PLAIN = AttentionOptions.defaults();
  public static final AttentionOptions CAUSAL = PLAIN.withCausal();

  private AttentionOps() {}

  /** Takes the queries, the keys, the values, and a mask or none. */
  public static Op attention(AttentionOptions options) {
    return new Op("attention", "", t -> attend(t, options), x -> new Attention(x, options).result())
        .given(options);
  }

  /** Takes the operands of attention, and then the gradient of its result. */
  public static Op gradient(AttentionOptions options, int operand) {
    return LayerOps.gradient(
        attention(options),
        operand,
        x ->
            new Attention(x.subList(0, x.size() - 1), options)
                .gradient(operand, x.get(x.size() - 1)));
  }

  /** Gives an operation a view of each operand, which nothing has copied. */
  public static Op ofViews(Op op, ViewOf... views) {
    return new Op(
        op.name(),
        op.arguments() + " of the views " + List.of(views),
        LayerOps.scoped(t -> op.call().apply(each(t, i -> views[i].view()))),
        x -> op.reference().apply(each(x, i -> views[i].reference())));
  }

  static Op rope(double base, long offset, boolean interleaved) {
    RopeOptions options =
        RopeOptions.defaults().withBase(base).withOffset(offset).withInterleaved(interleaved);
    return Op.of(
            "rope",
            x -> x.rope(options),
            x -> Rope.of(x, Rope.frequencies(base, x.dim(-1)), offset, interleaved))
        .given(options);
  }

  static Op ropeBy(double... frequencies) {
    RopeOptions options = RopeOptions.defaults().withFrequencies(frequencies);
    IntToDoubleFunction frequency = pair -> frequencies[pair];
    return Op.of("rope", x -> x.rope(options), x -> Rope.of(x, frequency, 0, false)).given(options);
  }

  private static Tensor attend(List<Tensor> t, AttentionOptions options) {
    return t.get(0)
        .attention(t.get(1), t.get(2), t.size() > 3 ? options.withMask(t.get(3)) : options);
  }

  private static <T> List<T> each(List<T> operands, IntFunction<UnaryOperator<T>> change) {
    return IntStream.range(0, operands.size())
        .mapToObj(i -> change.apply(i).apply(operands.get(i)))
        .toList();
  }
}
