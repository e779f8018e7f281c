package org.isotensor.internal.generator;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;

/** Prints one digest of every kind of draw, for {@link SameBitsTest} to run in other JVMs. */
final class StreamDigest {
  private StreamDigest() {}

  /**
   * Takes a number of repeats, so that the last runs in compiled code, and prints each new digest.
   */
  public static void main(String[] args) throws NoSuchAlgorithmException {
    WordDecoder normal = Decoders.of(new Distribution.Normal(0, 1), DType.FLOAT32, Blocks.PER_TILE);
    boolean vectors = Boolean.getBoolean("vectors") && VectorNormal32.hasWideVectors();
    if ((normal instanceof VectorNormal32) != vectors) {
      throw new AssertionError("the rule chose " + normal.getClass());
    }
    Set<String> digests = new HashSet<>();
    for (int repeat = Integer.parseInt(args[0]); repeat > 0; repeat--) {
      digests.add(digest(1));
    }
    System.out.println(String.join(" ", digests));
  }

  static String digest(int threads) throws NoSuchAlgorithmException {
    MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
    Shape shape = Shape.of(40_003);
    Seed seed = Seed.of(42).fold("digest");
    try (Workers workers = new Workers(threads)) {
      for (Draws.Kind kind : Draws.kinds()) {
        long hash = 0;
        for (long bits : Draws.bits(kind, seed, shape, Region.all(shape), workers)) {
          // Each step is one-to-one, so no single changed value can go unseen.
          hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L + bits;
        }
        sha256.update(ByteBuffer.allocate(Long.BYTES).putLong(hash).array());
      }
    }
    return HexFormat.of().formatHex(sha256.digest(), 0, 16);
  }
}
