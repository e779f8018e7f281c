package org.isotensor.weights.internal.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.DataFile;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Json;
import org.isotensor.weights.internal.io.Limits;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.io.Text;
import org.isotensor.weights.internal.model.Contents;
import org.isotensor.weights.internal.model.ElementType;
import org.isotensor.weights.internal.model.Elements;
import org.isotensor.weights.internal.model.Numbers;
import org.isotensor.weights.internal.model.StoredTensor;

/** Reads and writes safetensors: a length, a JSON header of that length, and the tensors' bytes. */
public final class SafetensorsFile {
  public static final String METADATA = "__metadata__";

  /** NumPy's name for each type's code. */
  private static final Map<String, String> TYPES =
      Map.ofEntries(
          Map.entry("F64", "float64"),
          Map.entry("F32", "float32"),
          Map.entry("F16", "float16"),
          Map.entry("BF16", "bfloat16"),
          Map.entry("F8_E5M2", "float8_e5m2"),
          Map.entry("F8_E4M3", "float8_e4m3fn"),
          Map.entry("F8_E8M0", "float8_e8m0fnu"),
          Map.entry("F8_E5M2FNUZ", "float8_e5m2fnuz"),
          Map.entry("F8_E4M3FNUZ", "float8_e4m3fnuz"),
          Map.entry("F6_E3M2", "float6_e3m2fn"),
          Map.entry("F6_E2M3", "float6_e2m3fn"),
          Map.entry("F4", "float4_e2m1fn"),
          Map.entry("I64", "int64"),
          Map.entry("I32", "int32"),
          Map.entry("I16", "int16"),
          Map.entry("I8", "int8"),
          Map.entry("U64", "uint64"),
          Map.entry("U32", "uint32"),
          Map.entry("U16", "uint16"),
          Map.entry("U8", "uint8"),
          Map.entry("BOOL", "bool"),
          Map.entry("C64", "complex64"));

  private record Span(String name, long begin, long end) {}

  private final DataFile file;
  private final long dataStart;
  private final Contents contents = new Contents();
  private final List<Span> spans = new ArrayList<>();

  private SafetensorsFile(DataFile file, long dataStart) {
    this.file = file;
    this.dataStart = dataStart;
  }

  public static Contents read(DataFile file) throws IOException {
    long length = ByteBuffer.wrap(file.read(0, Long.BYTES)).order(LITTLE_ENDIAN).getLong();
    Limits.check("the safetensors header's size in bytes", length, Limits.JSON_BYTES);
    if (length > file.size() - Long.BYTES) {
      throw FormatException.truncated("the safetensors header", length, file.size() - Long.BYTES);
    }
    String header = Text.decode(file.read(Long.BYTES, (int) length), UTF_8);
    SafetensorsFile reader = new SafetensorsFile(file, Long.BYTES + length);
    Contents contents = Json.read("the safetensors header", header, reader::header);
    reader.checkSpans();
    if (Manifest.isCheckpoint(contents.metadata())) {
      reader.verifyOnLoad(Checksums.in(contents.metadata()));
    }
    return contents;
  }

  /**
   * Returns the bytes of a file of these tensors. Metadata that is a checkpoint's gets checksums,
   * also where it was copied from another file whose own would be stale.
   */
  public static ByteSource encode(Map<String, Tensor> tensors, Map<String, String> strings)
      throws IOException {
    Map<String, String> metadata =
        Manifest.isCheckpoint(strings) ? Checksums.addTo(strings, tensors) : strings;
    // Widest first, so that each tensor is aligned for readers that map the file.
    List<Map.Entry<String, Tensor>> ordered = new ArrayList<>(tensors.entrySet());
    ordered.sort(Comparator.comparingInt(entry -> -entry.getValue().dtype().byteSize()));
    byte[] json = Json.write(out -> writeHeader(out, ordered, metadata)).getBytes(UTF_8);
    int length = (json.length + 7) & -8;
    Limits.check("the safetensors header's size in bytes", length, Limits.JSON_BYTES);
    ByteBuffer header =
        ByteBuffer.allocate(Long.BYTES + length).order(LITTLE_ENDIAN).putLong(length).put(json);
    while (header.hasRemaining()) {
      header.put((byte) ' ');
    }
    return sink -> {
      ByteSource.of(UnsafeByteOperations.unsafeWrap(header.array())).streamTo(sink);
      for (Map.Entry<String, Tensor> entry : ordered) {
        Elements.bytesOf(entry.getValue()).streamTo(sink);
      }
    };
  }

  private static void writeHeader(
      JsonGenerator json, List<Map.Entry<String, Tensor>> tensors, Map<String, String> metadata)
      throws IOException {
    json.writeStartObject();
    if (!metadata.isEmpty()) {
      Json.writeStrings(json, METADATA, new TreeMap<>(metadata));
    }
    long offset = 0;
    for (Map.Entry<String, Tensor> entry : tensors) {
      if (entry.getKey().equals(METADATA)) {
        throw new FormatException("safetensors reserves the name " + METADATA);
      }
      Tensor tensor = entry.getValue();
      long end = offset + Elements.byteCount(tensor);
      json.writeObjectFieldStart(entry.getKey());
      json.writeStringField("dtype", code(tensor.dtype()));
      json.writeFieldName("shape");
      json.writeArray(tensor.shape().toLongArray(), 0, tensor.shape().rank());
      json.writeFieldName("data_offsets");
      json.writeArray(new long[] {offset, end}, 0, 2);
      json.writeEndObject();
      offset = end;
    }
    json.writeEndObject();
  }

  private static String code(DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> "F32";
      case FLOAT64 -> "F64";
      case INT32 -> "I32";
      case INT64 -> "I64";
      case BOOL -> "BOOL";
      case FLOAT16 -> "F16";
      case BFLOAT16 -> "BF16";
      case INT8 -> "I8";
      case UINT8 -> "U8";
    };
  }

  private Contents header(JsonParser json) throws IOException {
    Json.expect(json, JsonToken.START_OBJECT, "an object for the safetensors header");
    for (String key = Json.nextField(json); key != null; key = Json.nextField(json)) {
      String name = key;
      if (!name.equals(METADATA)) {
        contents.add(name, () -> tensor(name, json));
      } else if (json.currentToken() != JsonToken.VALUE_NULL) {
        contents.metadata().putAll(Json.strings(json, METADATA));
      }
    }
    return contents;
  }

  private StoredTensor tensor(String name, JsonParser json) throws IOException {
    Json.expect(json, JsonToken.START_OBJECT, "an object");
    String code = null;
    List<Long> dims = null;
    List<Long> offsets = null;
    for (String key = Json.nextField(json); key != null; key = Json.nextField(json)) {
      switch (key) {
        case "dtype" -> code = Json.string(json, key);
        case "shape" -> dims = Json.array(json, key, SafetensorsFile::integer);
        case "data_offsets" -> offsets = Json.array(json, key, SafetensorsFile::integer);
        default -> json.skipChildren();
      }
    }
    if (code == null || dims == null || offsets == null) {
      throw new FormatException("expected the fields dtype, shape and data_offsets");
    }
    if (offsets.size() != 2 || offsets.get(0) < 0 || offsets.get(1) < offsets.get(0)) {
      throw new FormatException(
          "data_offsets is "
              + Messages.shorten(offsets.toString())
              + ", expected [begin, end] with 0 <= begin <= end");
    }
    Span span = new Span(name, offsets.get(0), offsets.get(1));
    spans.add(span);
    Shape shape = StoredTensor.shape(dims);
    String typeName = TYPES.get(code);
    ElementType type = typeName == null ? null : ElementType.named(typeName);
    if (type == null) {
      return new StoredTensor.Opaque(
          typeName == null ? "unknown(" + Messages.shorten(code) + ")" : typeName, shape);
    }
    long length = span.end() - span.begin();
    return Numbers.packed(type, shape, length, file.range(dataStart + span.begin(), length));
  }

  private void verifyOnLoad(Checksums checksums) {
    contents
        .tensors()
        .replaceAll(
            (name, tensor) ->
                tensor instanceof Numbers numbers
                    ? numbers.withSource(checksums.verifying(name, numbers.source()))
                    : tensor);
  }

  private static long integer(JsonParser json) throws IOException {
    Json.expect(json, JsonToken.VALUE_NUMBER_INT, "a whole number");
    return json.getLongValue();
  }

  /** The format demands that the tensors cover the data exactly, so that nothing can hide in it. */
  private void checkSpans() throws FormatException {
    spans.sort(Comparator.comparingLong(Span::begin).thenComparingLong(Span::end));
    Span previous = new Span("", 0, 0);
    for (Span span : spans) {
      if (span.begin() < previous.end()) {
        throw new FormatException(
            "the tensors "
                + Messages.quote(previous.name())
                + " and "
                + Messages.quote(span.name())
                + " overlap");
      }
      if (span.begin() > previous.end()) {
        throw new FormatException(
            "a gap of "
                + (span.begin() - previous.end())
                + " bytes comes before the tensor "
                + Messages.quote(span.name()));
      }
      previous = span;
    }
    long available = file.size() - dataStart;
    if (previous.end() > available) {
      throw FormatException.truncated("the tensors' data", previous.end(), available);
    }
    if (previous.end() < available) {
      throw new FormatException((available - previous.end()) + " bytes follow the last tensor");
    }
  }
}
