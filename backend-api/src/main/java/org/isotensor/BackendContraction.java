package org.isotensor;

/** The products of any number of tensors of a {@link Backend}. */
public sealed interface BackendContraction permits Backend {
  /**
   * Multiplies tensors of one float or integer dtype, and sums over the labels that the output
   * lacks: NumPy's {@code einsum}. {@code "bqd,bkd->bqk"} is a batch of matrix products, and {@code
   * "ii->"} a trace.
   *
   * <p>Operands are multiplied two at a time through {@link Tensor#matmul}, in an order that
   * follows from the equation and the shapes alone.
   *
   * @param equation a letter for each axis of each operand, with commas between the operands, and
   *     after {@code ->} those of the output. {@code ...} stands for any further axes. Without the
   *     arrow, the output has those axes and then the letters that occur once, from A to Z and from
   *     a to z
   * @param operands in which a label has one length, or the length 1, which broadcasts
   */
  Tensor einsum(String equation, Tensor... operands);
}
