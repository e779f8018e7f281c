package org.isotensor.random;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable 128-bit name for a stream of random numbers. The same seed always gives the same
 * values, so derive a new one for each use with {@link #fold(String)}, {@link #fold(long)} or
 * {@link #split}. Every value is an ordinary seed, 0 included.
 */
public final class Seed implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Pattern TEXT = Pattern.compile("(-?[0-9]+)(?::(-?[0-9]+))?");

  // Hashed with the data, so that no two ways of deriving a seed coincide.
  private static final byte FOLD_LONG = 1;
  private static final byte FOLD_STRING = 2;
  private static final byte SPLIT = 3;

  private final long first;
  private final long second;

  private Seed(long first, long second) {
    this.first = first;
    this.second = second;
  }

  /** Returns the seed {@code of(first, 0)}. */
  public static Seed of(long first) {
    return new Seed(first, 0);
  }

  /** Returns the seed that TensorFlow's stateless operations write as {@code [first, second]}. */
  public static Seed of(long first, long second) {
    return new Seed(first, second);
  }

  /**
   * Reads what {@link #toString} wrote, such as {@code 42:-7}, or a single number, such as {@code
   * 42}. Surrounding spaces are ignored.
   *
   * @throws IllegalArgumentException if the text is anything else
   */
  public static Seed parse(String text) {
    Objects.requireNonNull(text, "Seed.parse: text is null");
    Matcher parts = TEXT.matcher(text.strip());
    if (!parts.matches()) {
      throw notASeed(text);
    }
    try {
      String second = parts.group(2);
      return of(Long.parseLong(parts.group(1)), second == null ? 0 : Long.parseLong(second));
    } catch (NumberFormatException tooLarge) {
      throw notASeed(text);
    }
  }

  /** Returns the first 64 bits. */
  public long first() {
    return first;
  }

  /** Returns the second 64 bits. */
  public long second() {
    return second;
  }

  /** Returns an independent seed for a number, such as a training step or a worker's index. */
  public Seed fold(long data) {
    return hash(message(FOLD_LONG, Long.BYTES).putLong(data));
  }

  /** Returns an independent seed for a name, such as a layer's. */
  public Seed fold(String data) {
    Objects.requireNonNull(data, "fold: data is null");
    ByteBuffer message = message(FOLD_STRING, Math.multiplyExact(Character.BYTES, data.length()));
    // Raw code units: a charset would turn all unpaired surrogates into the same character.
    message.asCharBuffer().put(data);
    return hash(message);
  }

  /**
   * Returns an unmodifiable list of {@code n} independent seeds. A longer list begins with the
   * shorter one.
   *
   * @throws IllegalArgumentException if {@code n} is negative
   */
  public List<Seed> split(int n) {
    if (n < 0) {
      throw new IllegalArgumentException("split: n is " + n + ", expected 0 or more");
    }
    return IntStream.range(0, n)
        .mapToObj(i -> hash(message(SPLIT, Long.BYTES).putLong(i)))
        .toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Seed seed && first == seed.first && second == seed.second;
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(first) + Long.hashCode(second);
  }

  /** Returns both halves in decimal around a colon, such as {@code 42:0}. */
  @Override
  public String toString() {
    return first + ":" + second;
  }

  private ByteBuffer message(byte kind, int dataBytes) {
    return ByteBuffer.allocate(2 * Long.BYTES + 1 + dataBytes)
        .putLong(first)
        .putLong(second)
        .put(kind);
  }

  private static Seed hash(ByteBuffer message) {
    try {
      MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
      sha256.update(message.clear());
      ByteBuffer digest = ByteBuffer.wrap(sha256.digest());
      return new Seed(digest.getLong(0), digest.getLong(Long.BYTES));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this JVM lacks SHA-256, which every JVM must have", e);
    }
  }

  private static IllegalArgumentException notASeed(String text) {
    return new IllegalArgumentException(
        "Seed.parse: text is \"%s\", expected one or two 64-bit integers, such as 42 or 42:-7"
            .formatted(text));
  }
}
