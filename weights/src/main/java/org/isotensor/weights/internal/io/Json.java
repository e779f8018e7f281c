package org.isotensor.weights.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Strict, streaming JSON: a repeated key, deep nesting or text after the end is an error. */
public final class Json {
  /** Reads one value, starting at its first token and ending at its last. */
  @FunctionalInterface
  public interface Reading<T> {
    T from(JsonParser json) throws IOException;
  }

  /** Writes one value. */
  @FunctionalInterface
  public interface Writing {
    void to(JsonGenerator json) throws IOException;
  }

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          // Python writes NaN into an index's metadata without complaint.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.NESTING)
                  .maxNameLength(Limits.JSON_BYTES)
                  .maxStringLength(Limits.JSON_BYTES)
                  .build())
          .build();

  private Json() {}

  public static <T> T read(String what, String text, Reading<T> reading) throws IOException {
    try (JsonParser json = FACTORY.createParser(text)) {
      json.nextToken();
      T value = reading.from(json);
      if (json.nextToken() != null) {
        throw new FormatException(what + " has text after the end of its JSON");
      }
      return value;
    } catch (JsonEOFException e) {
      throw new FormatException("truncated: " + what + " ends inside its JSON", e);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String where =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw new FormatException(
          what + " has bad JSON" + where + ": " + Messages.shorten(e.getOriginalMessage()), e);
    }
  }

  /** Returns the text, which is checked to have a UTF-8 form. */
  public static String write(Writing writing) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      writing.to(json);
    }
    if (!UTF_8.newEncoder().canEncode(text.getBuffer())) {
      throw new FormatException(
          "a name or string holds half of a surrogate pair, which UTF-8 cannot store");
    }
    return text.toString();
  }

  public static void expect(JsonParser json, JsonToken token, String expectation)
      throws IOException {
    if (json.currentToken() != token) {
      throw new FormatException(
          "expected "
              + expectation
              + ", found "
              + (json.hasCurrentToken() ? Messages.quote(json.getText()) : "nothing"));
    }
  }

  /** Moves to the value of an object's next field and returns its key, or null at the end. */
  public static @Nullable String nextField(JsonParser json) throws IOException {
    String key = json.nextFieldName();
    if (key != null) {
      json.nextToken();
    }
    return key;
  }

  public static String string(JsonParser json, String what) throws IOException {
    expect(json, JsonToken.VALUE_STRING, "a string in " + what);
    return json.getText();
  }

  public static Map<String, String> strings(JsonParser json, String what) throws IOException {
    expect(json, JsonToken.START_OBJECT, "an object for " + what);
    Map<String, String> strings = new LinkedHashMap<>();
    for (String key = nextField(json); key != null; key = nextField(json)) {
      strings.put(key, string(json, what));
    }
    return strings;
  }

  public static <T> List<T> array(JsonParser json, String what, Reading<T> item)
      throws IOException {
    expect(json, JsonToken.START_ARRAY, "an array for " + what);
    List<T> items = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      items.add(item.from(json));
    }
    return items;
  }

  public static void writeStrings(JsonGenerator json, String key, Map<String, String> strings)
      throws IOException {
    json.writeObjectFieldStart(key);
    for (Map.Entry<String, String> entry : strings.entrySet()) {
      json.writeStringField(entry.getKey(), entry.getValue());
    }
    json.writeEndObject();
  }
}
