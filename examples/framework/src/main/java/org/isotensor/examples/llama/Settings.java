package org.isotensor.examples.llama;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The values of a JSON file by their paths, such as {@code rope_scaling.factor}. A null counts as
 * absent, and an array as several values of one path.
 */
final class Settings {
  private final Path file;
  private final Map<String, List<String>> values = new HashMap<>();

  Settings(Path file) throws IOException {
    this.file = file;
    try (JsonParser json = new JsonFactory().createParser(Files.readAllBytes(file))) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new IllegalArgumentException(file + " is not a JSON object");
      }
      read(json, "");
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(file + " is not JSON: " + e.getOriginalMessage(), e);
    }
  }

  boolean has(String path) {
    return values.containsKey(path);
  }

  boolean hasAnyUnder(String object) {
    return values.keySet().stream().anyMatch(path -> path.startsWith(object + "."));
  }

  List<String> all(String path) {
    return values.getOrDefault(path, List.of());
  }

  /** Returns the distinct values of an object's fields, sorted. */
  Set<String> allUnder(String object) {
    return values.keySet().stream()
        .filter(path -> path.startsWith(object + "."))
        .flatMap(path -> all(path).stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Returns a value that must be one of these. The first is also the default. */
  String oneOf(String path, String... supported) {
    String value = has(path) ? text(path) : supported[0];
    if (!List.of(supported).contains(value)) {
      throw unsupported(path, String.join(" or ", supported));
    }
    return value;
  }

  double positive(String path) {
    try {
      double value = Double.parseDouble(text(path));
      if (value > 0 && Double.isFinite(value)) {
        return value;
      }
      throw unsupported(path, "a positive number");
    } catch (NumberFormatException e) {
      throw unsupported(path, "a positive number");
    }
  }

  double positive(String path, double fallback) {
    return has(path) ? positive(path) : fallback;
  }

  int count(String path) {
    double value = positive(path);
    if (value != (int) value) {
      throw unsupported(path, "a whole number");
    }
    return (int) value;
  }

  int count(String path, int fallback) {
    return has(path) ? count(path) : fallback;
  }

  IllegalArgumentException unsupported(String path, String expected) {
    return new IllegalArgumentException(
        "%s: %s is %s, expected %s".formatted(file, path, text(path), expected));
  }

  private String text(String path) {
    return has(path) ? String.join(", ", all(path)) : "missing";
  }

  private void read(JsonParser json, String path) throws IOException {
    switch (json.currentToken()) {
      case START_OBJECT -> {
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
          json.nextToken();
          read(json, path.isEmpty() ? name : path + "." + name);
        }
      }
      case START_ARRAY -> {
        while (json.nextToken() != JsonToken.END_ARRAY) {
          read(json, path);
        }
      }
      case VALUE_NULL -> {}
      default -> values.computeIfAbsent(path, unused -> new ArrayList<>()).add(json.getText());
    }
  }
}
