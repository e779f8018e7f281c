package org.isotensor.internal.autodiff;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Step;

/**
 * The derivatives of an operation that runs as one kernel, and is defined as a composition of
 * simpler ones. A backward kernel gives the first derivatives, whether or not an outer tape
 * records. Only a higher derivative runs the composition.
 *
 * @param definition gives the outputs from the inputs. It must not capture a tensor, nor call this
 *     operation
 */
public record Fusion(Core core, String op, UnaryOperator<List<Tensor>> definition) {
  /** Runs a backward kernel. No tape records it. */
  @FunctionalInterface
  public interface Backward {
    /**
     * Returns a new tensor for each input that is needed, with that input's size.
     *
     * @param upstream a gradient for each output
     * @param kept what the forward kernel left for this one
     * @param needed the positions of the inputs whose gradients are wanted, in rising order
     */
    List<? extends Tensor> apply(
        List<Tensor> upstream, List<Tensor> inputs, List<Tensor> kept, List<Integer> needed);
  }

  /** States that the outputs have the derivatives of the definition, which is run to get them. */
  public void derive(List<? extends Tensor> inputs, List<? extends Tensor> outputs) {
    record(inputs, outputs, inputs, this::gradients);
  }

  /** States that a backward kernel gives the first derivatives. Tapes save {@code kept} for it. */
  public void derive(
      List<? extends Tensor> inputs,
      List<? extends Tensor> outputs,
      List<? extends Tensor> kept,
      Backward backward) {
    int count = inputs.size();
    record(
        inputs,
        outputs,
        join(inputs, kept),
        (upstream, saved, needed) -> {
          List<Tensor> operands = saved.subList(0, count);
          List<Tensor> rest = saved.subList(count, saved.size());
          List<Tensor> shares =
              core.recorders.paused(
                  () ->
                      Composition.ofSeveral(
                          core, op, () -> backward.apply(upstream, operands, rest, needed)));
          UnaryOperator<List<Tensor>> composed =
              all -> gradients(all.subList(count, all.size()), all.subList(0, count), needed);
          new Fusion(core, op, composed).derive(join(operands, upstream), shares);
          return shares;
        });
  }

  /** Differentiates the definition on a tape of its own, where the outer tapes see it. */
  private List<Tensor> gradients(List<Tensor> upstream, List<Tensor> inputs, List<Integer> needed) {
    // Lent, since one tensor may stand as several inputs.
    List<Tensor> lent = CustomGradient.lend(op, inputs);
    List<Tensor> wanted = needed.stream().map(lent::get).toList();
    return CoreTape.sharesOf(core, op, wanted, () -> definition.apply(lent), upstream);
  }

  private void record(
      List<? extends Tensor> inputs,
      List<? extends Tensor> outputs,
      List<? extends Tensor> saved,
      Step.Rule rule) {
    if (core.recorders.areListening()) {
      Step step = new Step(inputs, outputs, saved, rule);
      core.recorders.tell(recorder -> recorder.record(step));
    }
  }

  private static List<Tensor> join(List<? extends Tensor> first, List<? extends Tensor> second) {
    return Stream.<Tensor>concat(first.stream(), second.stream()).toList();
  }
}
