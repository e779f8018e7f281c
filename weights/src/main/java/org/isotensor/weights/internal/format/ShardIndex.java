package org.isotensor.weights.internal.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.protobuf.ByteString;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.DataFile;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Json;
import org.isotensor.weights.internal.io.Limits;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.io.ModelFolder;
import org.isotensor.weights.internal.io.Text;
import org.isotensor.weights.internal.model.Contents;
import org.isotensor.weights.internal.model.Numbers;

/** Reads and writes the JSON file that says which safetensors file holds each tensor. */
public final class ShardIndex {
  private static final String WEIGHT_MAP = "weight_map";
  private static final String METADATA = "metadata";

  private ShardIndex() {}

  public static Contents read(DataFile file, List<Path> trustedFolders) throws IOException {
    Limits.check("the shard index's size in bytes", file.size(), Limits.JSON_BYTES);
    Map<String, String> metadata = new LinkedHashMap<>();
    Map<String, String> files =
        Json.read(
            "the shard index",
            Text.decode(file.head(Limits.JSON_BYTES)),
            json -> weightMap(json, metadata));
    Contents contents = gather(new ModelFolder(file.path(), trustedFolders), files);
    contents.metadata().putAll(metadata);
    return contents;
  }

  /**
   * Returns the bytes of an index at this path, having checked that the shards hold the tensors.
   */
  public static ByteSource encode(Path index, Map<String, String> files) throws IOException {
    long totalSize =
        gather(new ModelFolder(index, List.of()), files).tensors().values().stream()
            .mapToLong(tensor -> tensor instanceof Numbers numbers ? numbers.storedBytes() : 0)
            .sum();
    String text =
        Json.write(
            json -> {
              json.useDefaultPrettyPrinter().writeStartObject();
              json.writeObjectFieldStart(METADATA);
              json.writeNumberField("total_size", totalSize);
              json.writeEndObject();
              Json.writeStrings(json, WEIGHT_MAP, files);
              json.writeEndObject();
            });
    return ByteSource.of(ByteString.copyFromUtf8(text + "\n"));
  }

  private static Map<String, String> weightMap(JsonParser json, Map<String, String> metadata)
      throws IOException {
    Map<String, String> files = null;
    for (String key = Json.nextField(json); key != null; key = Json.nextField(json)) {
      if (key.equals(WEIGHT_MAP)) {
        files = Json.strings(json, WEIGHT_MAP);
      } else if (key.equals(METADATA) && json.isExpectedStartObjectToken()) {
        for (String name = Json.nextField(json); name != null; name = Json.nextField(json)) {
          if (json.currentToken().isScalarValue() && json.currentToken() != JsonToken.VALUE_NULL) {
            metadata.put(name, json.getText());
          }
          json.skipChildren();
        }
      } else {
        json.skipChildren();
      }
    }
    if (files == null) {
      throw new FormatException(
          "a JSON file, but not a shard index: it has no '" + WEIGHT_MAP + "'");
    }
    return files;
  }

  private static Contents gather(ModelFolder folder, Map<String, String> files) throws IOException {
    // By real path, so that many spellings of one name cannot make us parse a shard many times.
    Map<Path, Contents> shards = new HashMap<>();
    Map<String, Contents> byLocation = new LinkedHashMap<>();
    Contents contents = new Contents();
    for (Map.Entry<String, String> entry : files.entrySet()) {
      String location = entry.getValue();
      Contents shard = byLocation.get(location);
      if (shard == null) {
        shard = shard(folder, location, shards);
        byLocation.put(location, shard);
      }
      if (!shard.holds(entry.getKey())) {
        throw new FormatException(
            "shard "
                + Messages.quote(location)
                + " lacks the tensor "
                + Messages.quote(entry.getKey())
                + ", which the index places there");
      }
      contents.copy(entry.getKey(), shard);
    }
    // Each shard once, under the first name that the index gives it.
    Set<Contents> seen = new HashSet<>();
    byLocation.forEach(
        (location, shard) -> {
          if (seen.add(shard)) {
            String reason =
                "the index does not list it, though shard "
                    + Messages.quote(location)
                    + " holds it; open that file to load it";
            shard.names().forEach(name -> contents.omit(name, reason));
          }
        });
    return contents;
  }

  private static Contents shard(ModelFolder folder, String location, Map<Path, Contents> shards)
      throws FormatException {
    try {
      DataFile file = folder.file(location);
      Contents shard = shards.get(file.path());
      if (shard == null) {
        if (Sniffer.kindOf(file) != Sniffer.Kind.SAFETENSORS) {
          throw new FormatException(
              "not a safetensors file; PyTorch's .bin shards are pickles, which are never loaded");
        }
        shard = SafetensorsFile.read(file);
        shards.put(file.path(), shard);
      }
      return shard;
    } catch (IOException e) {
      throw FormatException.in("shard " + Messages.quote(location), e);
    }
  }
}
