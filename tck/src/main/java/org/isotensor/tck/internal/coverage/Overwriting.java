package org.isotensor.tck.internal.coverage;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;

/** The situation in which a kernel's operands are variables, which are then updated in place. */
final class Overwriting {
  /** Libraries make views of memory that is aligned, and not split by an outer axis. */
  private static final int ALIGNED = 16;

  private Overwriting() {}

  static void check(Context c, List<Variant> variants, RandomGenerator random) {
    for (Variant variant : variants) {
      Size small = variant.form().small();
      check(c, variant, small.withAll(ALIGNED).withOuter(1), Filling.ORDINARY, random);
      check(c, variant, small, Filling.ORDINARY, random);
      if (variant.operands().length > 1) {
        // A short cut for a neutral operand may return the other's memory.
        check(c, variant, small, Filling.all(0), random);
        check(c, variant, small, Filling.all(1), random);
      }
    }
  }

  private static void check(
      Context c, Variant variant, Size size, Filling rest, RandomGenerator random) {
    Trial before = variant.trial(size, position -> position == 0 ? Filling.ORDINARY : rest, random);
    Trial after = variant.trial(size, Filling.ORDINARY, random);
    Backend k = c.backend();
    List<Variable> variables = new ArrayList<>();
    try (Scope unused = k.scope()) {
      for (Tensor x : before.upload(k)) {
        // The variable must be the only holder, or the update would copy it.
        try (x) {
          variables.add(k.createVariable(x));
        }
      }
      Expect ofFirst = before.expect(c).with("after its operands were overwritten");
      Tensor first = result(ofFirst, before, variables);
      List<Tensor> values = after.upload(k);
      for (int i = 0; i < values.size(); i++) {
        if (values.get(i).shape().rank() > 0) {
          variables.get(i).assignSlice(0, 0, values.get(i));
        } else {
          variables.get(i).assign(values.get(i));
        }
      }
      before.require(ofFirst, before.expected(), first);
      Expect ofSecond = after.expect(c).with("in memory that was overwritten");
      after.require(ofSecond, after.expected(), result(ofSecond, after, variables));
    } finally {
      variables.forEach(Variable::close);
    }
  }

  private static Tensor result(Expect expect, Trial trial, List<Variable> variables) {
    List<Tensor> operands = variables.stream().map(Variable::value).toList();
    Tensor result = trial.op().result(expect, operands);
    operands.forEach(Tensor::close);
    return result;
  }
}
