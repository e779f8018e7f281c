package org.isotensor.internal.host;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.host.movement.Banded;
import org.isotensor.internal.shape.Band;
import org.isotensor.spi.Operand;

/** The host kernels that arrange elements anew. They have no counterpart in the SPI. */
public interface HostArrangement<H> extends HostFamily<H> {
  /** Copies a band of the matrices in the last two axes, and sets the rest to 0. */
  default H band(Operand<H> x, Band band) {
    return band(elements(x), x.shape(), band);
  }

  private H band(Elements x, Shape shape, Band band) {
    return create(x.dtype(), shape, out -> new Banded(x, shape, band).copyTo(workers(), out));
  }

  /** Returns a matrix with ones on one diagonal, and zeros elsewhere. */
  default H eye(DType dtype, Shape shape, long diagonal) {
    Elements one = Elements.of(dtype, PrimitiveArrays.of(dtype, 1));
    return band(Strided.repeat(one, (int) shape.size()), shape, new Band(diagonal, diagonal));
  }
}
