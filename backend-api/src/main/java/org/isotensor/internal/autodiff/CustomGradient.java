package org.isotensor.internal.autodiff;

import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.GradientFunction;
import org.isotensor.GradientsFunction;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Step;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;

/** Records a user's computation as one operation, with the user's own derivative. */
public final class CustomGradient {
  private CustomGradient() {}

  public static Tensor ofOne(
      Core core, List<Tensor> inputs, Supplier<Tensor> forward, GradientFunction backward) {
    String op = "customGradient";
    Checks.notNull(op, "forward", forward);
    Checks.notNull(op, "backward", backward);
    return apply(
            core,
            op,
            inputs,
            () -> Collections.singletonList(forward.get()),
            (gradients, saved, outputs) -> backward.apply(gradients.get(0), saved, outputs.get(0)))
        .get(0);
  }

  public static List<Tensor> ofSeveral(
      Core core, List<Tensor> inputs, Supplier<List<Tensor>> forward, GradientsFunction backward) {
    String op = "customGradients";
    return apply(
        core,
        op,
        inputs,
        Checks.notNull(op, "forward", forward),
        Checks.notNull(op, "backward", backward));
  }

  /**
   * Returns tensors of the user's own, through which gradients pass. Closing one cannot harm a
   * tape, and a tape can tell two of them apart even if they are of one original.
   */
  static List<Tensor> lend(String op, List<? extends Tensor> tensors) {
    return tensors.stream().<Tensor>map(x -> Value.of(x).view(op, x.shape())).toList();
  }

  private static List<Tensor> apply(
      Core core,
      String op,
      List<Tensor> tensors,
      Supplier<List<Tensor>> forward,
      GradientsFunction backward) {
    List<Value> inputs = core.ownAll(op, "inputs", "an input", tensors);
    // Lent, because forward may return one of its inputs.
    Supplier<List<? extends Tensor>> results =
        () ->
            lend(
                op,
                core.ownAll(op, "the result of forward", "the result of forward", forward.get()));
    List<Tensor> outputs = core.recorders.paused(() -> Composition.ofSeveral(core, op, results));
    List<Tensor> saved = Stream.<Tensor>concat(inputs.stream(), outputs.stream()).toList();
    Step step = new Step(inputs, outputs, saved, rule(core, op, inputs.size(), backward));
    core.recorders.tell(recorder -> recorder.record(step));
    return outputs;
  }

  private static Step.Rule rule(Core core, String op, int count, GradientsFunction backward) {
    return (gradients, saved, needed) ->
        Composition.ofSeveral(
            core,
            op,
            () -> {
              List<Tensor> inputs = saved.subList(0, count);
              List<Tensor> outputs = saved.subList(count, saved.size());
              List<Tensor> upstream =
                  IntStream.range(0, outputs.size())
                      .mapToObj(i -> gradients.get(i).cast(outputs.get(i).dtype()))
                      .toList();
              List<Tensor> shares = backward.apply(upstream, lend(op, inputs), lend(op, outputs));
              if (Checks.notNull(op, "the result of backward", shares).size() != count) {
                throw Checks.invalid(
                    op,
                    "the number of gradients from backward",
                    shares.size(),
                    count + ", one for each input");
              }
              return lend(
                  op,
                  needed.stream().map(i -> fitting(op, i, inputs.get(i), shares.get(i))).toList());
            });
  }

  private static Value fitting(String op, int position, Tensor input, Tensor share) {
    String argument = "gradient " + position + " from backward";
    Value gradient = Value.of(input).alike(op, argument, share);
    if (!gradient.shape().equals(input.shape())) {
      throw Checks.invalid(
          op, "the shape of " + argument, gradient.shape(), input.shape() + ", that of its input");
    }
    return gradient;
  }
}
