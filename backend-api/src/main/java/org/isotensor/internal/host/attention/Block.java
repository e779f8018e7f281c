package org.isotensor.internal.host.attention;

import java.util.Objects;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.product.Matmul;
import org.isotensor.internal.host.reduction.Reduction;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.Strides;

/** A matrix that one thread works on. A new one is row-major, at the start of a loaned array. */
record Block(Elements elements, Strides strides) {
  private static final Workers THIS_THREAD = new Workers(1);

  static Block of(Elements elements, int height, int width) {
    return new Block(elements, Strides.rowMajor(Shape.of(height, width)));
  }

  /** Returns a new block with any contents. */
  static Block blank(int height, int width, Loan loan) {
    return of(loan.elements(height * width), height, width);
  }

  static Block zeros(int height, int width, Loan loan) {
    Block block = blank(height, width, loan);
    block.loops().fill(block.array(), 0, block.size(), 0);
    return block;
  }

  int height() {
    return strides.dim(0);
  }

  int width() {
    return strides.dim(1);
  }

  int size() {
    return height() * width();
  }

  DType dtype() {
    return elements.dtype();
  }

  Loops loops() {
    return Loops.of(dtype());
  }

  Object array() {
    return Objects.requireNonNull(elements.array());
  }

  /** Returns one element of a block that is in an array. */
  double get(int row, int column) {
    return loops()
        .get(array(), strides.origin() + row * strides.stride(0) + column * strides.stride(1));
  }

  Block rows(int top, int height) {
    return new Block(elements, strides.slice(0, top, 1, height));
  }

  Block columns(int left, int width) {
    return new Block(elements, strides.slice(1, left, 1, width));
  }

  Block transposed() {
    return new Block(elements, strides.swapped());
  }

  /** Returns a new block like this one, whose rows must follow each other. */
  Block copy(Loan loan) {
    Block copy = blank(height(), width(), loan);
    elements.read(strides.origin(), copy.array(), 0, size());
    return copy;
  }

  /** Returns the matrix product as a new block. */
  Block times(Block other, Loan loan) {
    Block product = blank(height(), other.width(), loan);
    Matmul.apply(THIS_THREAD, elements, strides, other.elements, other.strides, product.elements);
    return product;
  }

  /** Adds a new block to as many of the first rows of this new one. */
  void add(Block other) {
    loops().add(other.array(), array(), other.size());
  }

  /** Returns the sum or the maximum of each row of a new block. */
  double[] reduceRows(Reduction reduction) {
    double[] results = new double[height()];
    reduction.apply(
        THIS_THREAD, elements, new Axis(height(), width(), 1), Elements.of(DType.FLOAT64, results));
    return results;
  }
}
