package org.isotensor.internal.host;

import org.isotensor.ScatterMode;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.movement.Accumulation;
import org.isotensor.spi.Operand;

/** The host kernels that move single elements by their indices. */
public interface HostScatter<H> extends HostFamily<H> {
  /** As {@link #scatterAdd}, in any mode. */
  default H scatter(ScatterMode mode, Operand<H> x, int[] indices, Operand<H> updates) {
    Axis axis = Axis.of(x.shape());
    return create(
        x.dtype(),
        x.shape(),
        out ->
            Accumulation.scatter(
                workers(), mode, elements(x), axis, indices, elements(updates), out));
  }
}
