package org.isotensor.internal.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.isotensor.GradientFunction;
import org.isotensor.Tensor;

/** Records a user's computation as one operation, with the user's own derivative. */
final class CustomGradient {
  private static final String OP = "customGradient";

  private CustomGradient() {}

  static CoreTensor apply(
      Core core, List<Tensor> tensors, Supplier<Tensor> forward, GradientFunction backward) {
    core.memory.checkOpen(OP);
    List<CoreTensor> inputs =
        Checks.notNull(OP, "inputs", tensors).stream()
            .map(input -> core.own(OP, "an input", input))
            .toList();
    Checks.notNull(OP, "forward", forward);
    Checks.notNull(OP, "backward", backward);
    CoreTensor y =
        core.composeUnrecorded(
            () -> {
              // Aliased, because forward may return one of its inputs.
              CoreTensor result = core.own(OP, "the result of forward", forward.get());
              return result.alias(OP, result.shape());
            });
    Derivation derivation = core.derive(y, inputs.toArray(CoreTensor[]::new));
    if (derivation != null) {
      record(derivation, inputs, y, backward);
    }
    return y;
  }

  private static void record(
      Derivation derivation, List<CoreTensor> inputs, CoreTensor y, GradientFunction backward) {
    CoreTape tape = derivation.tape();
    List<Node> nodes = new ArrayList<>();
    List<Integer> followed = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      Node node = tape.nodeOf(inputs.get(i));
      if (node != null) {
        nodes.add(node);
        followed.add(i);
      }
    }
    List<CoreTensor> saved = inputs.stream().map(tape::save).toList();
    CoreTensor output = tape.save(y);
    derivation
        .result()
        .edges
        .add(
            new Node.Edge(
                nodes,
                g -> {
                  List<Tensor> lent = saved.stream().map(CustomGradient::lend).toList();
                  List<Tensor> shares =
                      Checks.notNull(
                          OP,
                          "the result of backward",
                          backward.apply(lend(g), lent, lend(output)));
                  if (shares.size() != saved.size()) {
                    throw Checks.invalid(
                        OP,
                        "the number of gradients from backward",
                        shares.size(),
                        saved.size() + ", one for each input");
                  }
                  return followed.stream()
                      .map(
                          i ->
                              fitting(
                                  saved.get(i), "gradient " + i + " from backward", shares.get(i)))
                      .toList();
                }));
  }

  /** A handle of the user's own, so that closing it cannot harm the tape. */
  private static Tensor lend(CoreTensor tensor) {
    return tensor.alias(OP, tensor.shape());
  }

  private static CoreTensor fitting(CoreTensor input, String argument, Tensor share) {
    CoreTensor gradient = Checks.like(OP, input, argument, share);
    if (!gradient.shape().equals(input.shape())) {
      throw Checks.invalid(
          OP, "the shape of " + argument, gradient.shape(), input.shape() + ", that of its input");
    }
    return gradient;
  }
}
