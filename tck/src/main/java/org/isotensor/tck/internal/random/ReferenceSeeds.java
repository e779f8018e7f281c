package org.isotensor.tck.internal.random;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.random.Seed;

/** Derived seeds, as the specification defines them. */
final class ReferenceSeeds {
  private ReferenceSeeds() {}

  static Seed fold(Seed seed, long number) {
    return derive(seed, 1, ByteBuffer.allocate(8).putLong(number));
  }

  static Seed fold(Seed seed, String name) {
    ByteBuffer units = ByteBuffer.allocate(2 * name.length());
    name.chars().forEach(unit -> units.putChar((char) unit));
    return derive(seed, 2, units);
  }

  static List<Seed> split(Seed seed, int n) {
    return IntStream.range(0, n)
        .mapToObj(i -> derive(seed, 3, ByteBuffer.allocate(8).putLong(i)))
        .toList();
  }

  static byte[] sha256(byte[] message) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(message);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Seed derive(Seed seed, int tag, ByteBuffer data) {
    ByteBuffer message = ByteBuffer.allocate(17 + data.capacity());
    message.putLong(seed.first()).putLong(seed.second()).put((byte) tag).put(data.flip());
    ByteBuffer digest = ByteBuffer.wrap(sha256(message.array()));
    return Seed.of(digest.getLong(0), digest.getLong(8));
  }
}
