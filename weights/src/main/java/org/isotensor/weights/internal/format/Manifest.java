package org.isotensor.weights.internal.format;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.isotensor.Synchronization;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Json;
import org.isotensor.weights.internal.io.Messages;
import org.jspecify.annotations.Nullable;

/**
 * What a checkpoint says beyond its tensors, as docs/checkpoints.md defines it.
 *
 * @param slots every path, in creation order
 * @param strings the user's own
 * @param narrow whether a tensor of a narrow dtype stands for a variable of that dtype. That takes
 *     version 2, because a reader of version 1 widens such a tensor.
 */
public record Manifest(Map<String, Slot> slots, Map<String, String> strings, boolean narrow) {
  public static final String RESERVED = "isotensor.";

  private static final String VERSION_KEY = RESERVED + "format_version";
  private static final String VARIABLES_KEY = RESERVED + "variables";
  private static final String WIDE_VERSION = "1";
  private static final String NARROW_VERSION = "2";
  private static final List<String> VERSIONS = List.of(WIDE_VERSION, NARROW_VERSION);

  /**
   * One variable, which all of its tied paths share.
   *
   * @param tensor its first path, which names its tensor
   * @param trainable null in a file that is no checkpoint
   */
  public record Slot(
      String tensor, @Nullable Boolean trainable, List<String> collections, Sharing sharing) {}

  /** Reads a file's metadata. In a file that is no checkpoint, each tensor is a variable. */
  public static Manifest read(Map<String, String> metadata, List<String> tensors)
      throws IOException {
    Map<String, String> strings = new LinkedHashMap<>(metadata);
    strings.keySet().removeIf(key -> key.startsWith(RESERVED));
    Map<String, Slot> slots = new LinkedHashMap<>();
    if (strings.size() == metadata.size()) {
      tensors.forEach(name -> slots.put(name, new Slot(name, null, List.of(), Sharing.DEFAULT)));
    } else {
      checkVersion(metadata.get(VERSION_KEY));
      Checksums.in(metadata).verifyStrings(metadata);
      Json.read(
          VARIABLES_KEY,
          metadata.getOrDefault(VARIABLES_KEY, ""),
          json -> Json.array(json, VARIABLES_KEY, item -> readSlot(item, slots)));
      checkTensors(slots.values(), tensors);
      slots.keySet().removeAll(replicaTensors(slots.values()));
    }
    return new Manifest(
        slots,
        Collections.unmodifiableMap(strings),
        !metadata.getOrDefault(VERSION_KEY, WIDE_VERSION).equals(WIDE_VERSION));
  }

  /** Returns whether this is the metadata of a checkpoint in a version that we know. */
  static boolean isCheckpoint(Map<String, String> metadata) {
    return isKnown(metadata.get(VERSION_KEY));
  }

  public Map<String, String> toMetadata() throws IOException {
    Map<String, String> metadata = new LinkedHashMap<>(strings);
    metadata.put(VERSION_KEY, narrow ? NARROW_VERSION : WIDE_VERSION);
    metadata.put(
        VARIABLES_KEY,
        Json.write(
            json -> {
              json.writeStartArray();
              for (Map.Entry<String, Slot> entry : slots.entrySet()) {
                writeSlot(json, entry.getKey(), entry.getValue());
              }
              // The first release refuses a tensor that has no entry, so these pass for variables.
              for (String name : replicaTensors(slots.values())) {
                writeSlot(json, name, new Slot(name, false, List.of(), Sharing.DEFAULT));
              }
              json.writeEndArray();
            }));
    return metadata;
  }

  private static Set<String> replicaTensors(Collection<Slot> slots) {
    return slots.stream()
        .flatMap(slot -> slot.sharing.tensors())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static void writeSlot(JsonGenerator json, String path, Slot slot) throws IOException {
    json.writeStartObject();
    json.writeStringField("path", path);
    if (path.equals(slot.tensor())) {
      json.writeBooleanField("trainable", requireNonNull(slot.trainable()));
      json.writeFieldName("collections");
      json.writeArray(slot.collections().toArray(String[]::new), 0, slot.collections().size());
      slot.sharing().writeFields(json);
    } else {
      json.writeStringField("tied_to", slot.tensor());
    }
    json.writeEndObject();
  }

  private static Slot readSlot(JsonParser json, Map<String, Slot> slots) throws IOException {
    Json.expect(json, JsonToken.START_OBJECT, "an object in " + VARIABLES_KEY);
    String path = "";
    String tiedTo = null;
    Boolean trainable = null;
    List<String> collections = List.of();
    Sharing sharing = Sharing.DEFAULT;
    for (String key = Json.nextField(json); key != null; key = Json.nextField(json)) {
      switch (key) {
        case "path" -> path = Json.string(json, key);
        case "tied_to" -> tiedTo = Json.string(json, key);
        case "trainable" -> trainable = json.getBooleanValue();
        case "collections" ->
            collections = Json.array(json, key, item -> Json.string(item, "collections"));
        default -> sharing = sharing.withField(key, json);
      }
    }
    if (path.isEmpty() || collections.contains("") || (tiedTo == null && trainable == null)) {
      throw corrupt(
          "entry "
              + slots.size()
              + " has an empty path or collection name, or neither trainable nor tied_to");
    }
    if (!sharing.replicas().isEmpty() && sharing.synchronization() != Synchronization.ON_READ) {
      throw corrupt(Messages.quote(path) + " has replicas, but is not on_read");
    }
    Slot slot =
        tiedTo == null ? new Slot(path, trainable, collections, sharing) : slots.get(tiedTo);
    if (slot == null) {
      throw corrupt(Messages.quote(path) + " is tied to a path that does not come before it");
    }
    if (slots.put(path, slot) != null) {
      throw corrupt(Messages.quote(path) + " is listed twice");
    }
    return slot;
  }

  private static boolean isKnown(@Nullable String version) {
    return version != null && VERSIONS.contains(version);
  }

  private static void checkVersion(@Nullable String version) throws FormatException {
    if (version == null) {
      throw new FormatException("corrupt checkpoint: it has no " + VERSION_KEY);
    }
    if (!isKnown(version)) {
      throw new FormatException(
          "the checkpoint's format version is "
              + Messages.quote(version)
              + ", but this release reads only versions "
              + WIDE_VERSION
              + " and "
              + NARROW_VERSION
              + "; upgrade Isotensor");
    }
  }

  private static void checkTensors(Collection<Slot> slots, List<String> tensors)
      throws FormatException {
    Set<String> unmatched =
        slots.stream()
            .flatMap(slot -> Stream.concat(Stream.of(slot.tensor), slot.sharing.tensors()))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    for (String tensor : tensors) {
      if (!unmatched.remove(tensor)) {
        throw corrupt("there is no entry for the tensor " + Messages.quote(tensor));
      }
    }
    if (!unmatched.isEmpty()) {
      throw corrupt("there is no tensor for " + Messages.names(unmatched));
    }
  }

  private static FormatException corrupt(String problem) {
    return new FormatException("corrupt checkpoint: in " + VARIABLES_KEY + ", " + problem);
  }
}
