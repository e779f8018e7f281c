package org.isotensor.tck.internal.random;

import java.util.HashMap;
import java.util.Map;
import org.isotensor.DType;
import org.isotensor.random.Seed;

/** What an element reads from a seed's numbered streams. For one thread. */
final class ReferenceStreams {
  private final Seed seed;
  private final Map<Long, ReferenceWords> streams = new HashMap<>();

  ReferenceStreams(Seed seed) {
    this.seed = seed;
  }

  long word(long stream, long i) {
    return words(stream).word(i, 1, 0);
  }

  long half(long stream, long i) {
    return word(stream, i / 2) >> (i % 2 * 16) & 0xffff;
  }

  double v(DType dtype, long stream, long i) {
    return words(stream).unit(dtype, i) + (dtype == DType.FLOAT32 ? 0x1p-24 : 0x1p-53);
  }

  double z(DType dtype, long stream, long i) {
    return Reference.standardNormal(dtype, words(stream), i);
  }

  private ReferenceWords words(long stream) {
    return streams.computeIfAbsent(stream, number -> new ReferenceWords(seed, number));
  }
}
