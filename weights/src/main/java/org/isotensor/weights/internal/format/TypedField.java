package org.isotensor.weights.internal.format;

import java.util.List;
import java.util.function.IntToLongFunction;

/** A repeated protobuf field, seen as the bits of each number in it. */
record TypedField(int count, IntToLongFunction bitsAt) {
  static TypedField floats(List<Float> values) {
    return new TypedField(values.size(), i -> Float.floatToRawIntBits(values.get(i)));
  }

  static TypedField doubles(List<Double> values) {
    return new TypedField(values.size(), i -> Double.doubleToRawLongBits(values.get(i)));
  }
}
