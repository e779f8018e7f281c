package org.isotensor.internal.ops;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.PairOrder;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.shape.Subscripts;
import org.isotensor.internal.transfer.Constants;

/** Multiplies operands two at a time, and sums each label as soon as nothing else has it. */
record Contraction(String op, Subscripts subscripts) {
  Value of(List<Value> operands) {
    Value first = operands.get(0);
    Shape shape = Shapes.of(op, subscripts.dims(subscripts.output()));
    first.core.checkResult(op, first.dtype(), shape);
    if (operands.stream().anyMatch(x -> x.shape().size() == 0)) {
      Value zeros = Constants.zeros(first.core, op, first.dtype(), shape);
      operands.forEach(zeros::flatIn);
      return zeros;
    }
    return Narrow.compose(
        op, operands, wide -> productOf(wide).arranged(subscripts.output(), shape.toLongArray()));
  }

  private Factor productOf(List<Tensor> operands) {
    List<Factor> factors = new ArrayList<>();
    for (Tensor operand : operands) {
      factors.add(Factor.of(op, subscripts, factors.size(), operand));
    }
    PairOrder order = new PairOrder(subscripts);
    while (factors.size() > 1) {
      PairOrder.Pair pair = order.next(factors.stream().map(Factor::labels).toList());
      Factor b = factors.remove(pair.second());
      Factor a = factors.get(pair.first());
      String output = factors.size() == 1 ? subscripts.output() : "";
      FactorProduct product = FactorProduct.of(a, b, pair.summedAmong(a.labels()), output);
      Tensor elements = Composition.of(Value.of(a.tensor()).core, op, product::compute);
      factors.set(pair.first(), a.with(elements, product.labels()));
      a.tensor().close();
      b.tensor().close();
    }
    return factors.get(0);
  }
}
