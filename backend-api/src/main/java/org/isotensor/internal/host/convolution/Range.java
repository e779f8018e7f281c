package org.isotensor.internal.host.convolution;

/** Consecutive indices. */
record Range(int start, int count) {
  static Range between(int start, int end) {
    return new Range(start, end - start);
  }

  int end() {
    return start + count;
  }

  Range plus(int offset) {
    return new Range(start + offset, count);
  }

  /** Returns the range of the members, if each index stands for so many. */
  Range times(int members) {
    return new Range(start * members, count * members);
  }
}
