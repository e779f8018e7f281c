package org.isotensor.tck.internal.compute.reference;

import static org.isotensor.tck.internal.Samples.isNarrow;
import static org.isotensor.tck.internal.Samples.widened;

import java.util.List;
import java.util.function.Function;
import org.isotensor.DType;

/** Section 27: how a reference for float32 or int32 serves the narrow dtypes. */
public final class Widened {
  private Widened() {}

  /** Returns the same values in the dtype that operations compute in. */
  public static Dense of(Dense x) {
    return isNarrow(x.dtype()) ? Dense.ofCells(widened(x.dtype()), x.dims(), x::cell) : x;
  }

  /** Applies a reference to widened operands, and rounds or wraps what it allows. */
  public static Expected apply(Function<List<Dense>, Expected> reference, List<Dense> operands) {
    Expected wide = reference.apply(operands.stream().map(Widened::of).toList());
    return wide.narrowedTo(resultDType(wide.dtype(), operands));
  }

  /** Returns the dtype of a result that is {@code wide} for the widened operands. */
  public static DType resultDType(DType wide, List<Dense> operands) {
    List<DType> dtypes = operands.stream().map(Dense::dtype).toList();
    // A product with a float32 operand is float32, whereas an int32 operand is an index.
    if (wide.isFloat() && dtypes.contains(wide)) {
      return wide;
    }
    return dtypes.stream().filter(dtype -> widened(dtype) == wide).findFirst().orElse(wide);
  }
}
