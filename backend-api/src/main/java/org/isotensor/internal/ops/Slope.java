package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.Fusion;
import org.isotensor.internal.runtime.Value;

/**
 * The definition of an activation's backward kernel, which multiplies a gradient by its slope.
 *
 * @param numberCount how many numbers the activation takes
 * @param takesResult whether it takes an unrounded result, and so never a widened tensor
 * @param formula the same in simpler operations, which only higher derivatives run
 */
public record Slope(String name, int numberCount, boolean takesResult, Formula formula)
    implements Definition {
  /** Gives the input's gradient from the result's, and from the input or the result. */
  @FunctionalInterface
  public interface Formula {
    Tensor of(Tensor g, Tensor kept, double[] numbers);
  }

  Slope(String name, int numberCount, Formula formula) {
    this(name, numberCount, /* takesResult= */ false, formula);
  }

  static Slope of(String name, BinaryOperator<Tensor> formula) {
    return new Slope(name, 0, (g, kept, none) -> formula.apply(g, kept));
  }

  Slope ofResult() {
    return new Slope(name, numberCount, /* takesResult= */ true, formula);
  }

  @Override
  public Operation operation() {
    double[] rising = IntStream.rangeClosed(1, numberCount).asDoubleStream().toArray();
    return Operation.of(
        name, FLOATS, x -> apply(x, takesResult && x.isWidened() ? x.abs() : x, rising));
  }

  Tensor apply(Tensor g, Tensor kept, double... numbers) {
    List<Tensor> operands = List.of(g, kept);
    Value share = NamedCall.run(name, operands, numbers);
    new Fusion(share.core, name, in -> List.of(formula.of(in.get(0), in.get(1), numbers)))
        .derive(operands, List.of(share));
    return share;
  }

  /** Runs the activation that has this slope, and states its derivative from the input. */
  Tensor activate(String op, Value x, double... numbers) {
    return NamedCall.run(op, List.of(x), numbers)
        .derive(x, x, (g, saved) -> apply(g, Narrow.widen(op, saved), numbers));
  }
}
