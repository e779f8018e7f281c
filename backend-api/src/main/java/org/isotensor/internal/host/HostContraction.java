package org.isotensor.internal.host;

import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.product.DotProducts;
import org.isotensor.spi.Operand;

/** The host kernels of contractions, other than the product of matrices. */
public interface HostContraction<H> extends HostFamily<H> {
  /** Sums the products of two float operands along axis 1 of {@code [outer, n, inner]}. */
  default H dotProducts(Operand<H> a, Operand<H> b) {
    Axis axis = Axis.of(a.shape());
    return create(
        a.dtype(),
        axis.reduced(),
        out -> DotProducts.apply(workers(), elements(a), elements(b), axis, out));
  }
}
