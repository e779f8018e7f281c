package org.isotensor.weights;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.weights.internal.io.Chunk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SafetensorsTest extends WeightsTestBase {
  private static String entry(String name, String dtype, String shape, long begin, long end) {
    return "'"
        + name
        + "':{'dtype':'"
        + dtype
        + "','shape':"
        + shape
        + ",'data_offsets':["
        + begin
        + ","
        + end
        + "]}";
  }

  private Path raw(byte[] data, String... entries) throws IOException {
    return file("model", Samples.safetensors("{" + String.join(",", entries) + "}", data));
  }

  @Test
  void offsetsMustCoverTheDataExactly() throws IOException {
    String a = entry("a", "F32", "[2]", 0, 8);
    assertRefused(
        raw(new byte[4], entry("a", "F32", "[1000,1000]", 0, 4)),
        "tensor 'a'",
        "needs 4000000 bytes");
    assertRefused(raw(new byte[12], a, entry("b", "F32", "[2]", 4, 12)), "'a' and 'b' overlap");
    assertRefused(raw(new byte[20], a, entry("b", "F32", "[2]", 12, 20)), "gap of 4 bytes");
    assertRefused(raw(new byte[7], a), "truncated");
    assertRefused(raw(new byte[9], a), "1 bytes follow");
    assertRefused(raw(new byte[8], entry("a", "F32", "[2]", -8, 0)), "data_offsets");
    assertRefused(raw(new byte[0], entry("a", "F64", "[2305843009213693952]", 0, 0)), "overflows");
  }

  @Test
  void refusesBadHeaders() throws IOException {
    String a = entry("a", "F32", "[0]", 0, 0);
    assertRefused(raw(new byte[0], a, a), "Duplicate field 'a'");
    assertRefused(raw(new byte[0], entry("a", "F32", "[0.5]", 0, 0)), "whole number");
    assertRefused(raw(new byte[0], "'a':{'dtype':'F32'}"), "data_offsets");
    assertRefused(raw(new byte[0], "'__metadata__':{'step':1}"), "a string in __metadata__");
    assertRefused(raw(new byte[0], "'a':{'x':" + "[".repeat(100_000)), "nesting");
    assertRefused(
        file(
            "model", Samples.buffer(10).putLong(Long.MIN_VALUE).put("{\"".getBytes(UTF_8)).array()),
        "9223372036854775808, above the limit of 100000000");
    assertRefused(
        file("model", Samples.buffer(10).putLong(99_000_000).put("{\"".getBytes(UTF_8)).array()),
        "truncated");
  }

  @Test
  void aLateUint64AboveTheSignedRangeFailsAndLeaksNothing() throws IOException {
    int count = Chunk.BYTES / 8 + 1;
    assertLoadRefused(
        raw(
            Samples.buffer(8 * count).putLong(8 * (count - 1), -1).array(),
            entry("a", "U64", "[" + count + "]", 0, 8L * count)),
        "a",
        "18446744073709551615");
  }

  @ParameterizedTest
  @CsvSource({"F16, 5, 10", "BF16, 8, 7", "F8_E5M2, 5, 2", "F8_E4M3, 4, 3"})
  void everySmallFloatWidensExactly(String dtype, int exponentBits, int fractionBits)
      throws IOException {
    int bits = 1 + exponentBits + fractionBits;
    // Several times over, so that the wide values take more than one buffer.
    int count = Chunk.BYTES / 4 + (1 << 16);
    ByteBuffer data = ByteBuffer.allocate(count * bits / 8);
    double[] expected = new double[count];
    for (int i = 0; i < count; i++) {
      data.put(Samples.buffer(4).putInt(i).array(), 0, bits / 8);
      int fraction = i % (1 << fractionBits);
      int exponent = (i >> fractionBits) % (1 << exponentBits);
      int bias = (1 << (exponentBits - 1)) - 1;
      double magnitude =
          Math.scalb(
              (double) fraction + (exponent == 0 ? 0 : 1 << fractionBits),
              Math.max(exponent, 1) - bias - fractionBits);
      if (exponent == 2 * bias + 1 && (!dtype.equals("F8_E4M3") || fraction == 7)) {
        magnitude = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
      }
      expected[i] = (i >> (bits - 1)) % 2 == 0 ? magnitude : -magnitude;
    }
    double[] actual =
        values(raw(data.array(), entry("a", dtype, "[" + count + "]", 0, data.capacity())), "a");
    assertThat(Arrays.mismatch(actual, expected)).isEqualTo(-1);
  }

  @Test
  void anUnknownTypeStopsOnlyItself() throws IOException {
    Path file =
        raw(Samples.floats(0, 5), entry("a", "F2", "[16]", 0, 4), entry("b", "F32", "[]", 4, 8));
    assertLoadRefused(file, "a", "F2");
    assertThat(values(file, "b")).containsExactly(5);
  }

  @Test
  void writesTheBytesOfTheFormatWithEveryTensorAligned() {
    Path file = dir.resolve("model");
    try (Tensor mask = k.tensor(new boolean[] {true}, Shape.of());
        Tensor w = k.tensor(new float[] {1, 2}, Shape.of(2))) {
      Safetensors.save(file, new TreeMap<>(Map.of("m", mask, "w", w)), Map.of("k", "v"));
    }
    String header =
        "{'__metadata__':{'k':'v'},"
            + entry("w", "F32", "[2]", 0, 8)
            + ","
            + entry("m", "BOOL", "[]", 8, 9)
            + "}";
    assertThat(file)
        .hasBinaryContent(
            Samples.safetensors(
                String.format("%-136s", header),
                Samples.buffer(9).put(Samples.floats(1, 2)).put((byte) 1).array()));
  }

  @ParameterizedTest
  @EnumSource(DType.class)
  void tensorsOfSeveralBuffersComeBack(DType dtype) {
    Path file = dir.resolve("model");
    String name = "a \"b\"\\\n\u91cd\ud83d\ude00";
    try (Scope scope = k.scope()) {
      Tensor large =
          k.random(
                  Distribution.integers(0, 3),
                  Shape.of(Chunk.BYTES / dtype.byteSize() / 1000 + 2, 1001),
                  DType.INT32,
                  Seed.of(1))
              .cast(dtype);
      Safetensors.save(
          file,
          Map.of(name, large, "empty", k.constant(0, Shape.of(0, 2), dtype)),
          Map.of(name, name));
      try (Weights weights = Weights.open(file, NarrowSamples.AS_STORED)) {
        assertThat(weights.metadata()).isEqualTo(Map.of(name, name));
        assertThat(weights.load("empty", k).shape()).isEqualTo(Shape.of(0, 2));
        assertSame(weights.load(name, k), large);
      }
      if (dtype != DType.BFLOAT16) {
        Npy.save(dir.resolve("array"), large);
        assertSame(Npy.load(dir.resolve("array"), k, NarrowSamples.AS_STORED), large);
      }
    }
  }

  private static void assertSame(Tensor loaded, Tensor saved) {
    assertThat(loaded.shape()).isEqualTo(saved.shape());
    assertThat(loaded.ne(saved).max().toBoolean()).isFalse();
  }

  @Test
  void refusesNamesThatTheFormatCannotHold() throws IOException {
    Path file = dir.resolve("model");
    try (Tensor one = k.constant(1, Shape.of())) {
      assertRefused(file, () -> Safetensors.save(file, Map.of("__metadata__", one)), "reserves");
      assertRefused(file, () -> Safetensors.save(file, Map.of("\ud83d", one)), "surrogate");
    }
    assertThat(fileNames()).isEmpty();
  }

  @Test
  void shardsAndTheirIndexReadAsOneFile() throws IOException {
    try (Tensor one = k.constant(1, Shape.of(2));
        Tensor two = k.constant(2, Shape.of(1))) {
      Safetensors.save(dir.resolve("0"), Map.of("a", one, "c", two));
      Safetensors.save(dir.resolve("1"), Map.of("b", two));
    }
    Path index = dir.resolve("index");
    Safetensors.saveIndex(index, new TreeMap<>(Map.of("a", "0", "b", "1", "c", "0")));
    assertRefused(
        index,
        () -> Safetensors.saveIndex(index, Map.of("a", "1")),
        "shard '1' lacks the tensor 'a'");
    assertRefused(index, () -> Safetensors.saveIndex(index, Map.of("a", "../0")), "outside");
    file("index", "\ufeff" + Files.readString(index).replace("\n", "\r\n"));
    try (Weights weights = Weights.open(index)) {
      assertThat(weights.entries()).map(WeightsEntry::name).containsExactly("a", "b", "c");
      assertThat(weights.metadata()).isEqualTo(Map.of("total_size", "16"));
      assertThat(values(weights.load("a", k))).containsExactly(1, 1);
      assertThat(values(weights.load("b", k))).containsExactly(2);
    }
  }

  @Test
  void anIndexMayHoldWhatPythonWrites() throws IOException {
    Path index =
        file(
            "index",
            "{\"metadata\": {\"loss\": NaN, \"x\": [{}], \"y\": null}, \"weight_map\": {}}");
    try (Weights weights = Weights.open(index)) {
      assertThat(weights.metadata()).isEqualTo(Map.of("loss", "NaN"));
    }
  }

  @Test
  void refusesBadIndexes() throws IOException {
    file("bin", Samples.zip(Map.of("data.pkl", new byte[1])));
    assertRefused(file("index", "{\"weight_map\": {\"a\": \"bin\"}}"), "shard 'bin'", "pickle");
    assertRefused(file("index", "{\"weight_map\": {\"a\": \"index\"}}"), "not a safetensors file");
    assertRefused(file("index", "{\"weight_map\": {\"a\": \"0\", \"a\": \"1\"}}"), "Duplicate");
    assertRefused(file("index", "{\"weight_map\": {\"a\": \"\\u0000\"}}"), "not a valid file name");
    assertRefused(file("index", "{\"weight_map\": {\"a\": \"0"), "truncated");
    assertRefused(file("index", "{\"weight_map\": {}} {}"), "after the end");
  }
}
