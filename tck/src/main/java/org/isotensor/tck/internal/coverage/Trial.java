package org.isotensor.tck.internal.coverage;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.Op;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;

/** One call of a variant, with the values of its inputs. */
record Trial(Variant variant, Size size, List<Repeated> inputs) {
  Op op() {
    return variant.op().apply(size);
  }

  Trial with(int position, Repeated input) {
    List<Repeated> changed = new ArrayList<>(inputs);
    changed.set(position, input);
    return new Trial(variant, size, List.copyOf(changed));
  }

  Expect expect(Context c) {
    return c.expect(op() + " of " + inputs);
  }

  /** Makes the tensors. An input that stands in two positions becomes one tensor. */
  List<Tensor> upload(Backend backend) {
    IdentityHashMap<Repeated, Tensor> made = new IdentityHashMap<>();
    return inputs.stream().map(in -> made.computeIfAbsent(in, x -> x.upload(backend))).toList();
  }

  /** Returns what the first block of the result must be. */
  Expected expected() {
    Op onBlocks = variant.op().apply(Repeated.block(size));
    return onBlocks.reference().apply(inputs.stream().map(Repeated::block).toList());
  }

  void require(Expect expect, Expected expected, Tensor result) {
    int[] dims = Dims.with(expected.values().dims(), 0, size.outer());
    Repeated.require(expect, expected, Dims.shape(dims), result);
  }

  /** Makes the call on new tensors and checks its result; a failure names the situation. */
  void check(Context c, String situation) {
    Expect expect = expect(c).with(situation);
    try (Scope unused = c.backend().scope()) {
      require(expect, expected(), op().result(expect, upload(c.backend())));
    }
  }
}
