package org.isotensor.internal.host;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.isotensor.FusedFunction;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;

/** The part of {@link KernelDigests} for activations, dropout and fused functions. */
final class ActivationDigests {
  private static final Map<String, UnaryOperator<Tensor>> ACTIVATIONS =
      new TreeMap<>(
          Map.of(
              "relu", Tensor::relu,
              "leakyRelu", Tensor::leakyRelu,
              "elu", Tensor::elu,
              "gelu", Tensor::gelu,
              "geluTanh", Tensor::geluTanh,
              "silu", Tensor::silu,
              "sigmoid", Tensor::sigmoid,
              "tanh", Tensor::tanh,
              "softplus", Tensor::softplus,
              "clip", x -> x.clip(0, 6)));

  private ActivationDigests() {}

  static void note(KernelDigests d) {
    Tensor x = d.withTraps(31, 131);
    ACTIVATIONS.forEach(
        (name, function) -> d.noteWithGradients(name, in -> function.apply(in.get(0)), x));
    d.noteWithGradients("dropout", in -> in.get(0).dropout(0.3, Seed.of(1)), d.spread(257, 131));
    FusedFunction gate =
        d.k.fuse((t, s) -> List.of(t.get(0).silu().mul(t.get(1).tanh()).div(s.get(0))));
    d.noteWithGradients(
        "fuse", in -> gate.apply(in, 0.3).get(0), d.spread(131, 131), d.spread(131));
  }
}
