package org.isotensor.internal.host.convolution;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/** Chooses the {@link Method} of a convolution. */
public final class Methods {
  /** A depthwise multiplication takes as long as about so many in a matrix product. */
  private static final int DEPTHWISE_COST = 8;

  private Methods() {}

  public static Method fastest(
      Workers workers, Extents extents, Elements images, Elements kernel, Elements maps) {
    Operands operands = new Operands(extents, images, kernel, maps);
    double work = extents.multiplications();
    return operands.isDepthwise()
        ? new Depthwise(operands, extents, new Tasks(workers, DEPTHWISE_COST * work))
        : new Products(operands, extents, new Tasks(workers, work));
  }
}
