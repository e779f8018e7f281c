package org.isotensor.internal.runtime;

import org.isotensor.internal.memory.Storage;
import org.isotensor.internal.shape.Strides;

/** A storage that has a handle, and where among its elements those of a tensor lie. */
public record Place(Storage storage, Strides strides) {
  /** Returns whether the tensor has all of the storage's elements, in their order. */
  public boolean isWhole() {
    return strides.isWhole(storage.shape().size());
  }

  public Place with(Strides others) {
    return new Place(storage, others);
  }
}
