package org.isotensor.internal.host.fused;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.internal.host.elementwise.Elementwise.Loop;

/** A value in a {@link Graph}. */
public sealed interface Node {
  DType dtype();

  /** Returns whether it is one number for all elements, and so is computed once in a call. */
  boolean isUniform();

  /** One of the tensors that a call is given. */
  record Input(DType dtype, int position) implements Node {
    @Override
    public boolean isUniform() {
      return false;
    }
  }

  /** One of the numbers that a call is given. */
  record Scalar(DType dtype, int position) implements Node {
    @Override
    public boolean isUniform() {
      return true;
    }
  }

  /** A number that is the same in every call. */
  record Constant(DType dtype, Number value) implements Node {
    @Override
    public boolean isUniform() {
      return true;
    }
  }

  /**
   * The result of a loop. Equality is that of the serial number alone, since comparing operands
   * would follow every path through the graph.
   *
   * @param serial above that of any call among its operands, and unique in its graph
   */
  record Call(int serial, DType dtype, boolean isUniform, int cost, Loop loop, List<Node> operands)
      implements Node {
    @Override
    public boolean equals(Object other) {
      return other instanceof Call call && serial == call.serial;
    }

    @Override
    public int hashCode() {
      return serial;
    }
  }
}
