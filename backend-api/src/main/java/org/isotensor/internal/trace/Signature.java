package org.isotensor.internal.trace;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;

/** All that a trace knows of a call: the dtype of each tensor, and the number of scalars. */
record Signature(List<DType> tensors, int scalars) {
  /** Returns the position of the tensor whose dtype the scalars have. */
  int leader() {
    for (int i = 0; i < tensors.size(); i++) {
      if (tensors.get(i).isFloat()) {
        return i;
      }
    }
    return 0;
  }

  DType scalarDType() {
    return tensors.get(leader());
  }

  Signature followedBy(List<DType> more) {
    return new Signature(Stream.concat(tensors.stream(), more.stream()).toList(), scalars);
  }
}
