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
    Size block = variant.block(size);
    Expected ofBlock =
        variant.op().apply(block).reference().apply(inputs.stream().map(Repeated::block).toList());
    return variant.coupling().ofCopies(ofBlock, size.outer() / block.outer());
  }

  void require(Expect expect, Expected expected, Tensor result) {
    int[] dims = expected.values().dims();
    if (variant.hasResultForEachEntry()) {
      dims[0] = dims[0] / variant.block(size).outer() * size.outer();
    }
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
