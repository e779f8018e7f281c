package org.isotensor.internal.host;

import java.util.List;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.normalization.LayerNorm;
import org.isotensor.internal.host.normalization.Softmax;
import org.isotensor.spi.Operand;

/** The host kernels of softmax, the normalizations and the losses. */
public interface HostNormalization<H> extends HostFamily<H> {
  @Override
  default H softmax(Operand<H> x) {
    return softmax(x, /* log= */ false);
  }

  @Override
  default H logSoftmax(Operand<H> x) {
    return softmax(x, /* log= */ true);
  }

  /** Returns the normalized rows of a matrix, and a column of the deviations that divided them. */
  default List<H> layerNorm(Operand<H> x, double epsilon) {
    return createAll(
        x.dtype(),
        List.of(x.shape(), Shape.of(x.shape().dim(0), 1)),
        out -> LayerNorm.apply(workers(), elements(x), epsilon, out.get(0), out.get(1)));
  }

  private H softmax(Operand<H> x, boolean log) {
    Axis axis = Axis.of(x.shape());
    return create(
        x.dtype(), x.shape(), out -> Softmax.apply(workers(), elements(x), axis, log, out));
  }
}
