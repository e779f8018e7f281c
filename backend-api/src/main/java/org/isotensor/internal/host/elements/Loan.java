package org.isotensor.internal.host.elements;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.DType;

/** Elements in {@link Scratch} arrays, which all go back together. */
public final class Loan implements AutoCloseable {
  private final DType dtype;
  private final List<Object> arrays = new ArrayList<>();

  public Loan(DType dtype) {
    this.dtype = dtype;
  }

  /** Returns elements with any contents. */
  public Elements elements(int size) {
    Object array = Scratch.take(dtype, size);
    arrays.add(array);
    return Elements.startOf(dtype, array, size);
  }

  @Override
  public void close() {
    arrays.forEach(array -> Scratch.give(dtype, array));
  }
}
