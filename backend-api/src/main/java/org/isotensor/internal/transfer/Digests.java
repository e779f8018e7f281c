package org.isotensor.internal.transfer;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.isotensor.internal.runtime.Value;

/** The digest of a tensor's elements. Users store it, so its definition never changes. */
public final class Digests {
  private Digests() {}

  public static String of(Value x) {
    MessageDigest sha256;
    try {
      sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
    Downloads.forEachChunk(
        "digest", x, (chunk, offset) -> sha256.update(littleEndian(bits(chunk))));
    return HexFormat.of().formatHex(sha256.digest());
  }

  private static long[] bits(Object chunk) {
    // Unlike its raw form, doubleToLongBits gives every NaN the same bits.
    return chunk instanceof double[] reals
        ? Arrays.stream(reals).mapToLong(Double::doubleToLongBits).toArray()
        : (long[]) chunk;
  }

  private static byte[] littleEndian(long[] words) {
    byte[] bytes = new byte[words.length * Long.BYTES];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(words);
    return bytes;
  }
}
