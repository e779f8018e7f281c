package org.isotensor.internal.host;

import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.internal.host.convolution.Extents;
import org.isotensor.internal.host.convolution.Methods;
import org.isotensor.internal.host.window.Patches;
import org.isotensor.spi.ConvolutionGeometry;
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

  @Override
  default H convolution(
      Operand<H> images, Operand<H> kernel, ConvolutionGeometry geometry, Shape result) {
    Extents extents = Extents.of(images.shape(), kernel.shape(), result, geometry);
    return create(
        images.dtype(),
        result,
        out ->
            Methods.fastest(workers(), extents, elements(images), elements(kernel), out)
                .writeMaps());
  }

  @Override
  default H convolutionInputGradient(
      Operand<H> maps, Operand<H> kernel, ConvolutionGeometry geometry, Shape result) {
    Extents extents = Extents.of(result, kernel.shape(), maps.shape(), geometry);
    return create(
        maps.dtype(),
        result,
        out ->
            Methods.fastest(workers(), extents, out, elements(kernel), elements(maps))
                .writeImages());
  }

  @Override
  default H convolutionKernelGradient(
      Operand<H> images, Operand<H> maps, ConvolutionGeometry geometry, Shape result) {
    Extents extents = Extents.of(images.shape(), result, maps.shape(), geometry);
    return create(
        images.dtype(),
        result,
        out ->
            Methods.fastest(workers(), extents, elements(images), out, elements(maps))
                .writeKernel());
  }
}
