package org.isotensor.weights.internal.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.protobuf.ByteString;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.isotensor.Aggregation;
import org.isotensor.DType;
import org.isotensor.Synchronization;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Json;
import org.isotensor.weights.internal.io.Messages;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a manifest's entry that concern replicas. Defaults are not written.
 *
 * @param replicas each replica's own value, by number; none if they have no values of their own
 */
public record Sharing(
    Synchronization synchronization, Aggregation aggregation, List<Own> replicas) {
  public static final Sharing DEFAULT =
      new Sharing(Synchronization.ON_WRITE, Aggregation.NONE, List.of());

  private static final String SYNCHRONIZATION = "synchronization";
  private static final String AGGREGATION = "aggregation";
  private static final String REPLICAS = "replicas";

  /** One replica's value: either its little-endian bytes, or the name of a tensor of the file. */
  public record Own(double weight, @Nullable ByteString data, @Nullable String tensor) {}

  /** Returns whether a variable of this dtype can have the aggregation. */
  public boolean suits(DType dtype) {
    return switch (aggregation) {
      case MEAN -> dtype.isFloat();
      case SUM -> dtype != DType.BOOL;
      case NONE, ONLY_FIRST_REPLICA -> true;
    };
  }

  /** Returns the names of the tensors that hold own values. */
  Stream<String> tensors() {
    return replicas.stream().flatMap(own -> Stream.ofNullable(own.tensor));
  }

  void writeFields(JsonGenerator json) throws IOException {
    if (synchronization != DEFAULT.synchronization) {
      json.writeStringField(SYNCHRONIZATION, nameOf(synchronization));
    }
    if (aggregation != DEFAULT.aggregation) {
      json.writeStringField(AGGREGATION, nameOf(aggregation));
    }
    if (!replicas.isEmpty()) {
      json.writeArrayFieldStart(REPLICAS);
      for (Own own : replicas) {
        writeOwn(json, own);
      }
      json.writeEndArray();
    }
  }

  /** Returns this with the field that the parser is at, or skips a field that is none of these. */
  Sharing withField(String key, JsonParser json) throws IOException {
    return switch (key) {
      case SYNCHRONIZATION ->
          new Sharing(read(json, key, Synchronization.values()), aggregation, replicas);
      case AGGREGATION ->
          new Sharing(synchronization, read(json, key, Aggregation.values()), replicas);
      case REPLICAS ->
          new Sharing(synchronization, aggregation, Json.array(json, key, Sharing::readOwn));
      default -> {
        json.skipChildren();
        yield this;
      }
    };
  }

  private static void writeOwn(JsonGenerator json, Own own) throws IOException {
    json.writeStartObject();
    json.writeNumberField("weight", own.weight);
    if (own.data != null) {
      json.writeBinaryField("data", own.data.toByteArray());
    } else {
      json.writeStringField("tensor", own.tensor);
    }
    json.writeEndObject();
  }

  private static Own readOwn(JsonParser json) throws IOException {
    Json.expect(json, JsonToken.START_OBJECT, "an object in " + REPLICAS);
    double weight = Double.NaN;
    ByteString data = null;
    String tensor = null;
    for (String key = Json.nextField(json); key != null; key = Json.nextField(json)) {
      switch (key) {
        case "weight" -> weight = json.getDoubleValue();
        case "data" -> data = ByteString.copyFrom(json.getBinaryValue());
        case "tensor" -> tensor = Json.string(json, key);
        default -> json.skipChildren();
      }
    }
    if (!(weight >= 0 && Double.isFinite(weight)) || (data == null) == (tensor == null)) {
      throw new FormatException(
          "corrupt checkpoint: each of the replicas needs a finite weight of 0 or more, and either data or tensor");
    }
    return new Own(weight, data, tensor);
  }

  private static <E extends Enum<E>> E read(JsonParser json, String key, E[] constants)
      throws IOException {
    String name = Json.string(json, key);
    return Stream.of(constants)
        .filter(constant -> nameOf(constant).equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new FormatException(
                    "corrupt checkpoint: there is no " + key + " " + Messages.quote(name)));
  }

  private static String nameOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
