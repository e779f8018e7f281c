package org.isotensor.tck.internal.random;

import org.isotensor.DType;
import org.isotensor.random.Seed;

/** One seed's unsigned 32-bit words, by Philox4x32-10. For one thread. */
final class ReferenceWords {
  private static final long LOW = 0xffffffffL;

  private final long[] mixed;
  private long blockNumber = -1;
  private long[] block = {};

  ReferenceWords(Seed seed) {
    this(seed, 0);
  }

  ReferenceWords(Seed seed, long stream) {
    mixed =
        philox(
            seed.first() & LOW,
            seed.first() >>> 32,
            seed.second() & LOW,
            seed.second() >>> 32,
            0x3ec8f720,
            0x02461e29);
    mixed[2] = (mixed[2] + stream) & LOW;
  }

  /** Returns word {@code width * element + part}, an index that may not fit a {@code long}. */
  long word(long element, int width, int part) {
    int perBlock = 4 / width;
    long n = element / perBlock;
    if (n != blockNumber) {
      blockNumber = n;
      block = philox(n & LOW, n >>> 32, mixed[2], mixed[3], mixed[0], mixed[1]);
    }
    return block[(int) (element - n * perBlock) * width + part];
  }

  /** Returns an element's uniform value, from 0 to below 1. */
  double unit(DType dtype, long element) {
    return dtype == DType.FLOAT32
        ? (word(element, 1, 0) & 0x7fffff) * 0x1p-23
        : (((word(element, 2, 0) & 0xfffff) << 32) | word(element, 2, 1)) * 0x1p-52;
  }

  private static long[] philox(long c0, long c1, long c2, long c3, long k0, long k1) {
    for (int round = 0; round < 10; round++) {
      long p = 0xD2511F53L * c0;
      long q = 0xCD9E8D57L * c2;
      c0 = (q >>> 32) ^ c1 ^ k0;
      c1 = q & LOW;
      c2 = (p >>> 32) ^ c3 ^ k1;
      c3 = p & LOW;
      k0 = (k0 + 0x9E3779B9L) & LOW;
      k1 = (k1 + 0xBB67AE85L) & LOW;
    }
    return new long[] {c0, c1, c2, c3};
  }
}
