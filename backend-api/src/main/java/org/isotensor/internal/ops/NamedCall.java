package org.isotensor.internal.ops;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.ScalarOperand;
import org.isotensor.internal.runtime.Value;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Operand;

/** Runs a function that engines know by name, on tensors of one shape and some numbers. */
final class NamedCall {
  private NamedCall() {}

  static Value run(String name, List<Tensor> tensors, double... numbers) {
    Value x = Value.of(tensors.get(tensors.size() - 1));
    ElementFunction function = ElementFunction.of(name);
    List<Value> scalars = new ArrayList<>(numbers.length);
    try {
      for (double number : numbers) {
        scalars.add(ScalarOperand.inArithmeticWith(name, x, number));
      }
      return Launch.like(x, name, x.shape(), x.stored)
          .elementwise(x)
          .run(
              pins -> {
                List<Operand<Object>> operands = new ArrayList<>();
                tensors.forEach(tensor -> operands.add(pins.operand(Value.of(tensor), x.stored)));
                scalars.forEach(scalar -> operands.add(pins.operand(scalar, oneElement(x.stored))));
                return kernels -> kernels.elementwise(function, operands, x.stored);
              });
    } finally {
      scalars.forEach(Value::close);
    }
  }

  private static Shape oneElement(Shape ofRank) {
    long[] ones = new long[ofRank.rank()];
    Arrays.fill(ones, 1);
    return Shape.of(ones);
  }
}
