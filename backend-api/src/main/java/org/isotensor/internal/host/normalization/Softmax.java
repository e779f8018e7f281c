package org.isotensor.internal.host.normalization;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/**
 * Softmax and its logarithm along any axis. With {@code d = x - max(x)} and {@code s =
 * sum(exp(d))}, they have the bits of {@code exp(d) / s} and {@code d - log(s)} as the other host
 * kernels compute them.
 */
public final class Softmax {
  private Softmax() {}

  public static void apply(Workers workers, Elements x, Axis axis, boolean log, Elements result) {
    if (x.dtype() == DType.FLOAT32 && axis.inner() == 1 && axis.length() <= Elements.CHUNK) {
      RowSoftmax.apply(workers, x, axis.length(), log, result);
    } else {
      new PanelSoftmax(workers, x, axis, log, result).run();
    }
  }
}
