package org.isotensor.weights.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Json;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.model.Elements;

/** The CRC-32 of each tensor and string of a checkpoint, as docs/checkpoints.md defines them. */
record Checksums(Map<String, String> tensors, Map<String, String> strings) {
  static final String KEY = Manifest.RESERVED + "crc32";

  private static final String TENSORS = "tensors";
  private static final String STRINGS = "metadata";

  /** Returns the metadata with the checksums of these contents, in place of any that it has. */
  static Map<String, String> addTo(Map<String, String> metadata, Map<String, Tensor> tensors)
      throws IOException {
    Map<String, String> ofTensors = new TreeMap<>();
    for (Map.Entry<String, Tensor> entry : tensors.entrySet()) {
      CRC32 crc = new CRC32();
      Elements.bytesOf(entry.getValue()).streamTo(crc::update);
      ofTensors.put(entry.getKey(), hex(crc));
    }
    Map<String, String> ofStrings = new TreeMap<>(metadata);
    ofStrings.remove(KEY);
    ofStrings.replaceAll((key, value) -> crcOf(value));

    Map<String, String> all = new TreeMap<>(metadata);
    all.put(
        KEY,
        Json.write(
            json -> {
              json.writeStartObject();
              Json.writeStrings(json, TENSORS, ofTensors);
              Json.writeStrings(json, STRINGS, ofStrings);
              json.writeEndObject();
            }));
    return all;
  }

  /** Returns the checksums in a file's metadata, which may be none. */
  static Checksums in(Map<String, String> metadata) throws IOException {
    return Json.read(KEY, metadata.getOrDefault(KEY, "{}"), Checksums::parse);
  }

  /** Returns the same bytes, which end in a failure if they are not those that were saved. */
  ByteSource verifying(String tensor, ByteSource data) {
    String saved = tensors.get(tensor);
    if (saved == null) {
      return data;
    }
    return sink -> {
      CRC32 crc = new CRC32();
      data.streamTo(
          piece -> {
            crc.update(piece.duplicate());
            sink.accept(piece);
          });
      if (!hex(crc).equals(saved)) {
        throw changed("its data");
      }
    };
  }

  void verifyStrings(Map<String, String> metadata) throws FormatException {
    for (Map.Entry<String, String> saved : strings.entrySet()) {
      String value = metadata.get(saved.getKey());
      if (value == null || !crcOf(value).equals(saved.getValue())) {
        throw changed("the string " + Messages.quote(saved.getKey()));
      }
    }
  }

  private static Checksums parse(JsonParser json) throws IOException {
    Json.expect(json, JsonToken.START_OBJECT, "an object for " + KEY);
    Map<String, String> tensors = Map.of();
    Map<String, String> strings = Map.of();
    for (String key = Json.nextField(json); key != null; key = Json.nextField(json)) {
      switch (key) {
        case TENSORS -> tensors = Json.strings(json, KEY);
        case STRINGS -> strings = Json.strings(json, KEY);
        default -> json.skipChildren();
      }
    }
    return new Checksums(tensors, strings);
  }

  private static String crcOf(String text) {
    CRC32 crc = new CRC32();
    crc.update(text.getBytes(UTF_8));
    return hex(crc);
  }

  private static String hex(CRC32 crc) {
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }

  private static FormatException changed(String what) {
    return new FormatException(
        "corrupt checkpoint: "
            + what
            + " does not match its checksum; if the file was edited on purpose, remove "
            + KEY
            + " from its metadata");
  }
}
