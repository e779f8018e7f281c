package org.isotensor.variables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.isotensor.Aggregation;
import org.isotensor.ReplicaValue;
import org.isotensor.Scope;
import org.isotensor.Variable;

/** The digest of a store, as docs/variables.md defines it. Users store it, so it never changes. */
final class StoreDigest {
  private StoreDigest() {}

  static String of(Collection<Entry> entries) {
    SortedMap<byte[], String> fieldsByPath = new TreeMap<>(Arrays::compareUnsigned);
    for (Entry entry : entries) {
      String fields = fields(entry);
      entry.paths.forEach(path -> fieldsByPath.put(utf8(path), fields));
    }
    MessageDigest sha256 = newSha256();
    fieldsByPath.forEach(
        (path, fields) -> {
          // A path may be any text, so only its length tells where it ends.
          sha256.update((path.length + " ").getBytes(UTF_8));
          sha256.update(path);
          sha256.update(fields.getBytes(UTF_8));
        });
    return HexFormat.of().formatHex(sha256.digest());
  }

  private static String fields(Entry entry) {
    Variable variable = entry.variable;
    if (!variable.isInitialized()) {
      throw new IllegalStateException(
          "digest: \"" + entry.paths.get(0) + "\" has no value; initialize or restore it");
    }
    String shape =
        Arrays.stream(variable.shape().toLongArray())
            .mapToObj(Long::toString)
            .collect(joining(",", "[", "]"));
    return " " + variable.dtype() + " " + shape + " " + valueDigest(variable) + "\n";
  }

  private static String valueDigest(Variable variable) {
    try (Scope scope = variable.backend().scope()) {
      List<ReplicaValue> apart =
          variable.aggregation() == Aggregation.NONE ? variable.replicaValues() : List.of();
      return apart.isEmpty()
          ? variable.value().digest()
          : apart.stream().map(own -> own.value().digest()).collect(joining(","));
    }
  }

  /** {@link String#getBytes} alone would turn every lone surrogate into the same question mark. */
  private static byte[] utf8(String path) {
    if (!UTF_8.newEncoder().canEncode(path)) {
      throw new IllegalStateException(
          "digest: the path \"" + path + "\" has a lone surrogate, and so no UTF-8 form");
    }
    return path.getBytes(UTF_8);
  }

  private static MessageDigest newSha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }
}
