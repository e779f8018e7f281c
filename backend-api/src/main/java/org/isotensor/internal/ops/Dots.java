package org.isotensor.internal.ops;

import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Labels;
import org.isotensor.internal.shape.Subscripts;

/**
 * A batch of products of one row and one column of floats. An engine spends far longer on each
 * matrix of such a batch than on its terms, so the host computes it. The result and the gradients
 * have the bits that {@code matmul} would give.
 *
 * @param labels those of the result, which are the batch and any others of length 1
 */
record Dots(Factor a, Factor b, String labels, String terms) implements FactorProduct {
  @Override
  public Tensor compute() {
    Subscripts all = a.subscripts();
    String batch = all.longerThanOne(labels);
    String own = all.longerThanOne(a.labels());
    // The terms stay where they lie in a, if they are neighbours there.
    int place = own.indexOf(all.longerThanOne(terms));
    String outer = place < 0 ? batch : own.substring(0, place);
    String inner = Labels.without(batch, outer);
    Shape lanes = Shape.of(all.size(outer), all.size(terms), all.size(inner));
    Value x = Value.of(a.arranged(outer + terms + inner, lanes.toLongArray()));
    Value y = Value.of(b.arranged(outer + terms + inner, lanes.toLongArray()));
    Shape shape = Shape.of(lanes.dim(0), 1, lanes.dim(2));
    return Launch.like(x, "matmul", shape, Shape.of(lanes.dim(0), lanes.dim(2)))
        .offeredIf(false)
        .run(x, lanes, y, lanes, (kernels, left, right) -> x.core.host.dotProducts(left, right))
        .derive(x, y, Dots::share)
        .derive(y, x, Dots::share);
  }

  /** A product of matrices starts its total at 0, and so never gives −0. */
  private static Tensor share(Tensor g, Tensor other) {
    return g.mul(other).add(0);
  }
}
