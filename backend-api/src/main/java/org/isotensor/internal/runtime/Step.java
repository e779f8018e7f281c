package org.isotensor.internal.runtime;

import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * How some results depend on some inputs. An operation may state several steps for one result, such
 * as one for each operand, so that a tape saves only what the operands that it follows need.
 *
 * @param saved what a tape must keep alive for the rule
 * @param rule null if the results are flat in the inputs, so that no gradient passes
 */
public record Step(
    List<? extends Tensor> inputs,
    List<? extends Tensor> outputs,
    List<? extends Tensor> saved,
    @Nullable Rule rule) {
  /** The rule of a result that has its input's elements in the same order. */
  public static final Rule SAME_ELEMENTS = (gradients, saved, needed) -> gradients;

  /** A derivative, made of ordinary operations so that outer tapes can record it. */
  @FunctionalInterface
  public interface Rule {
    /**
     * Returns a gradient for each input that is needed, of its size or in a shape that it
     * broadcasts to.
     *
     * @param gradients one for each output
     * @param needed the positions of those inputs
     */
    List<Tensor> apply(List<Tensor> gradients, List<Tensor> saved, List<Integer> needed);
  }

  /**
   * A derivative that leaves out the outputs which no gradient has reached. Zeros in their place
   * would cost time, and give NaN where an unused output has an infinite slope.
   */
  public interface Selective extends Rule {
    /** Returns the rule that takes gradients for just the outputs at these positions. */
    Rule of(List<Integer> reached);

    @Override
    default List<Tensor> apply(List<Tensor> gradients, List<Tensor> saved, List<Integer> needed) {
      return of(IntStream.range(0, gradients.size()).boxed().toList())
          .apply(gradients, saved, needed);
    }
  }
}
