package org.isotensor.internal.host.convolution;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.product.Sheet;

/**
 * The three tensors of a convolution as matrices, such that in each group the maps are the kernel
 * times the unfolded images. Each kernel writes one of them.
 */
final class Operands {
  final Extents extents;
  final Unfolded unfolded;
  final Planes maps;

  private final Elements kernel;

  Operands(Extents extents, Elements images, Elements kernel, Elements maps) {
    this.extents = extents;
    this.unfolded = new Unfolded(extents, images);
    this.kernel = kernel;
    this.maps = new Planes(maps, extents.groups() * extents.filters(), extents.positions());
  }

  /** Returns a block of the kernel, whose filters count on through the groups. */
  Sheet kernel(Range filters, Range terms) {
    int origin = filters.start() * extents.terms() + terms.start();
    return new Sheet(kernel, origin, filters.count(), terms.count(), extents.terms(), 1);
  }

  /** Returns the kernel as one image, with a plane for each filter. */
  Planes kernelAsPlanes() {
    return new Planes(kernel, maps.channels(), extents.terms());
  }

  /** Returns the indices that some of a group's filters have among all. */
  Range filters(int group, Range some) {
    return some.plus(group * extents.filters());
  }

  /** Cuts the positions into blocks of at most so many, which are whole maps if those fit. */
  Cut blocks(int width) {
    int positions = extents.positions();
    return Cut.of(
        extents.batch() * positions, positions < width ? width / positions * positions : width);
  }

  /** Cuts the batch into parts whose positions make one block of this width, or single images. */
  Cut batches(int width) {
    return Cut.of(extents.batch(), Math.max(1, width / extents.positions()));
  }

  /** Says whether {@link Depthwise} serves them, with the same bits as the products would. */
  boolean isDepthwise() {
    return extents.channels() == 1
        && extents.filters() == 1
        && !extents.isPointwise()
        && extents.groups() >= Depthwise.LEAST_CHANNELS
        && extents.pixels() / extents.positions() <= Depthwise.MOST_PIXELS_PER_POSITION
        && extents.taps() <= Unfolded.MOST_TAPS
        && kernel.dtype() == DType.FLOAT32;
  }

  Loan loan() {
    return new Loan(kernel.dtype());
  }
}
