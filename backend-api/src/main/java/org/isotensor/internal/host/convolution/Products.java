package org.isotensor.internal.host.convolution;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.product.RunningProduct;
import org.isotensor.internal.host.product.Sheet;

/** The kernels of any convolution, as matrix products of blocks. */
record Products(Operands operands, Extents extents, Tasks tasks) implements Method {
  /** The longest side of a block of filters or terms. */
  private static final int SIDE = 640;

  /** The elements of a block that is folded while it is still in the cache. */
  private static final int AREA = 1 << 16;

  /** Blocks that are multiples of this have few ragged tiles. */
  private static final int UNIT = 16;

  @Override
  public void writeMaps() {
    Cut blocks = operands.blocks(Unfolded.WIDTH);
    long others = (long) extents.groups() * blocks.count();
    Cut filters = tasks.cut(extents.filters(), SIDE, UNIT, others);
    tasks.run(extents.groups(), filters, blocks, this::mapsBlock);
  }

  private void mapsBlock(int group, Range some, Range positions) {
    Range filters = operands.filters(group, some);
    try (Loan loan = operands.loan()) {
      RunningProduct product = new RunningProduct(loan, extents.terms());
      Cut.of(extents.terms(), RunningProduct.CHAIN)
          .forEach(
              terms -> {
                try (Loan chain = operands.loan()) {
                  product.add(
                      operands.kernel(filters, terms),
                      operands.unfolded.block(group, terms, positions, chain));
                }
              });
      operands.maps.write(filters, positions, product.result(), 0);
    }
  }

  @Override
  public void writeImages() {
    Cut batches = operands.batches(Unfolded.WIDTH);
    long others = (long) extents.groups() * batches.count();
    Cut channels = tasks.cut(extents.channels(), extents.channels(), 1, others);
    tasks.run(
        extents.groups(),
        channels,
        batches,
        (group, some, images) ->
            operands.unfolded.forEachBlockToFold(
                some.plus(group * extents.channels()),
                images,
                Unfolded.WIDTH,
                positions -> imagesBlock(group, some, positions)));
  }

  private void imagesBlock(int group, Range channels, Range positions) {
    Range filters = operands.filters(group, new Range(0, extents.filters()));
    try (Loan loan = operands.loan()) {
      Sheet maps = operands.maps.block(filters, positions, loan);
      operands
          .unfolded
          .termsToFold(channels, Math.min(AREA / positions.count(), 2 * SIDE))
          .forEach(
              terms -> {
                try (Loan part = operands.loan()) {
                  RunningProduct product = new RunningProduct(part, filters.count());
                  product.add(operands.kernel(filters, terms).transposed(), maps);
                  operands.unfolded.fold(group, terms, positions, product.result());
                }
              });
    }
  }

  @Override
  public void writeKernel() {
    int groups = extents.groups();
    int filters = extents.filters();
    int terms = extents.terms();
    // Threads share the longer side, since each prepares all of the other.
    if (filters > terms) {
      Cut across = Cut.into(terms, Elements.ceilDiv(terms, SIDE), UNIT);
      Cut down = tasks.cut(filters, SIDE, UNIT, (long) groups * across.count());
      tasks.run(groups, down, across, this::kernelBlock);
    } else {
      Cut down = Cut.into(filters, Elements.ceilDiv(filters, SIDE / 2), UNIT);
      Cut across = tasks.cut(terms, SIDE, UNIT, (long) groups * down.count());
      tasks.run(groups, down, across, this::kernelBlock);
    }
  }

  private void kernelBlock(int group, Range some, Range terms) {
    Range filters = operands.filters(group, some);
    int all = extents.batch() * extents.positions();
    try (Loan loan = operands.loan()) {
      RunningProduct product = new RunningProduct(loan, all);
      Cut.of(all, RunningProduct.CHAIN)
          .forEach(
              positions -> {
                try (Loan chain = operands.loan()) {
                  product.add(
                      operands.maps.block(filters, positions, chain),
                      operands.unfolded.block(group, terms, positions, chain).transposed());
                }
              });
      product.result().copyTo(operands.kernel(filters, terms));
    }
  }
}
