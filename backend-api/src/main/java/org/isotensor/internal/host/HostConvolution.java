package org.isotensor.internal.host;

import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.internal.host.window.Patches;
import org.isotensor.spi.Operand;

/** The host kernels of convolution. */
public interface HostConvolution<H> extends HostFamily<H> {
  @Override
  default H im2col(Operand<H> images, Window window, Shape result) {
    Patches patches = new Patches(images.shape(), window);
    return create(images.dtype(), result, out -> patches.unfold(workers(), elements(images), out));
  }

  @Override
  default H col2im(Operand<H> columns, Window window, Shape result) {
    Patches patches = new Patches(result, window);
    return create(columns.dtype(), result, out -> patches.fold(workers(), elements(columns), out));
  }
}
