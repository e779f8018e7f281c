package org.isotensor.weights;

import java.util.Optional;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.weights.internal.model.Numbers;
import org.isotensor.weights.internal.model.StoredTensor;

/** What a file says about one of its tensors. */
public final class WeightsEntry {
  private final String name;
  private final StoredTensor tensor;
  private final boolean loadsNarrow;

  WeightsEntry(String name, StoredTensor tensor, boolean loadsNarrow) {
    this.name = name;
    this.tensor = tensor;
    this.loadsNarrow = loadsNarrow;
  }

  /** Returns the tensor's name in the file. The only tensor of a .npy file is named {@code -}. */
  public String name() {
    return name;
  }

  /** Returns NumPy's name for the stored type, such as {@code bfloat16}, or {@code string}. */
  public String storedType() {
    return tensor.typeName();
  }

  /** Returns the shape, which does not depend on the order of the elements in the file. */
  public Shape shape() {
    return tensor.shape();
  }

  /**
   * Returns the dtype that {@link Weights#load} gives, or nothing for strings and other types that
   * no engine holds.
   */
  public Optional<DType> dtype() {
    return dtype(loadsNarrow);
  }

  /** Returns whether the values are strings, which {@link Weights#strings} reads. */
  public boolean isString() {
    return tensor instanceof StoredTensor.Strings;
  }

  /** Returns the dtype with or without {@link ReadOptions#withNarrowDTypes}. */
  Optional<DType> dtype(boolean narrow) {
    return tensor instanceof Numbers numbers
        ? Optional.of(narrow ? numbers.type().narrowDType() : numbers.type().dtype())
        : Optional.empty();
  }

  /** Returns whether this is the tensor's stored dtype, or the one that it widens to. */
  boolean canLoadAs(DType dtype) {
    return dtype(true).equals(Optional.of(dtype)) || dtype(false).equals(Optional.of(dtype));
  }

  StoredTensor tensor() {
    return tensor;
  }

  @Override
  public String toString() {
    return name + ": " + storedType() + " " + shape();
  }
}
