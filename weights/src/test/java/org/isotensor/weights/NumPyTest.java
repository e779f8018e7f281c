package org.isotensor.weights;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumPyTest extends WeightsTestBase {
  private static final byte[] PAIR = Samples.npy("'<f4'", "(2,)", Samples.floats(1, 2));

  @ParameterizedTest
  @ValueSource(strings = {"v1_f32.npy", "zero_d.npy", "empty.npy", "mask.npy"})
  void savesTheBytesThatNumPyDoes(String name) {
    try (Tensor tensor = Npy.load(made(name), k)) {
      Npy.save(dir.resolve(name), tensor);
    }
    assertThat(dir.resolve(name)).hasSameBinaryContentAs(made(name));
  }

  @Test
  void readsHeadersOfOtherWriters() throws IOException {
    byte[] bytes =
        Samples.npy(
            "{\"shape\":(1L, 2L),\"fortran_order\":False,\"descr\":\"<f4\"}", Samples.floats(1, 2));
    assertThat(values(file("array", bytes), "-")).containsExactly(1, 2);
  }

  @Test
  void refusesBadArrays() throws IOException {
    assertRefused(
        file("array", Samples.npy("'<f8'", "(1000000000,)", new byte[8])),
        "truncated",
        "8000000000");
    assertRefused(file("array", Samples.npy("'<f4'", "()", new byte[8])), "4 bytes follow");
    assertRefused(file("array", Samples.npy("'<f4'", "(-1,)", new byte[0])), "shape is '-1,'");
    assertRefused(
        file("array", Samples.npy("'|O'", "(1,)", new byte[9])), "object array", "pickle");
    assertRefused(file("array", Samples.npy("{'descr': '<f4'}", new byte[0])), "fortran_order");
    assertRefused(
        file("array", "\u0093NUMPY\2\0\0\0\0\177".getBytes(ISO_8859_1)), "above the limit");
    assertRefused(file("array", "\u0093NUMPY\4\0\0\0".getBytes(ISO_8859_1)), "version is 4.0");
    assertRefused(made("stored.npz"), () -> Npy.load(made("stored.npz"), k), "NPZ, expected NPY");
  }

  @Test
  void stringsAndObjectsInAnArchiveStopNothing() throws IOException {
    Path file =
        file(
            "arrays",
            Samples.zip(
                Map.of(
                    "a.npy", Samples.npy("'|O'", "(1,)", new byte[9]),
                    "b.npy",
                        Samples.npy(
                            "'>U2'",
                            "(2,)",
                            "\u00e9\0\ud83d\ude00x".getBytes(Charset.forName("UTF-32BE"))),
                    "c.npy",
                        Samples.npy(
                            "{'descr': '|S1', 'fortran_order': True, 'shape': (2, 3)}",
                            "adbecf".getBytes(UTF_8)),
                    "d.npy", Samples.npy("[('x', '<f4')]", "()", new byte[4]),
                    "e.npy", PAIR)));
    try (Weights weights = Weights.open(file)) {
      assertThat(weights.entries())
          .map(WeightsEntry::storedType)
          .containsExactly("object", "string", "string", "structured", "float32");
      assertRefused(file, () -> weights.load("a", k), "pickle");
      assertThat(weights.strings("b")).containsExactly("\u00e9", "\ud83d\ude00x");
      assertThat(weights.strings("c")).containsExactly("a", "b", "c", "d", "e", "f");
      assertThat(values(weights.load("e", k))).containsExactly(1, 2);
    }
  }

  @Test
  void decompressionIsLimited() throws IOException {
    Path file =
        file(
            "arrays",
            Samples.zip(Map.of("a.npy", Samples.npy("'<f4'", "(500000,)", new byte[2_000_000]))));
    assertThat(values(file, "a")).hasSize(500_000);
    try (Weights weights =
        Weights.open(file, ReadOptions.defaults().withMaxExpandedBytes(1_000_000))) {
      assertRefused(file, () -> weights.load("a", k), "would expand to 2000000");
    }
  }

  @Test
  void anArchiveMustBeWhatItsDirectoryDeclares() throws IOException {
    assertLoadRefused(withDirectoryField(16, 0), "a", "CRC-32");
    assertRefused(withDirectoryField(20, 1 << 30), "more bytes than the file");
    assertRefused(withDirectoryField(24, 1 << 30), "declared size");
    byte[] twins = Samples.zip(Map.of("one.npy", PAIR, "two.npy", PAIR));
    assertRefused(
        file(
            "twins",
            new String(twins, ISO_8859_1).replace("two.npy", "one.npy").getBytes(ISO_8859_1)),
        "duplicate name");
    assertRefused(file("cut", Arrays.copyOf(twins, twins.length - 30)), "truncated");
  }

  private Path withDirectoryField(int offset, int value) throws IOException {
    byte[] zip = Samples.zip(Map.of("a.npy", PAIR));
    ByteBuffer.wrap(zip)
        .order(LITTLE_ENDIAN)
        .putInt(new String(zip, ISO_8859_1).indexOf("PK\1\2") + offset, value);
    return file("arrays" + offset, zip);
  }
}
