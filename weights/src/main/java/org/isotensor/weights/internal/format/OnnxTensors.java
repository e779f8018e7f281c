package org.isotensor.weights.internal.format;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.isotensor.Shape;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.DataFile;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.io.ModelFolder;
import org.isotensor.weights.internal.model.ElementType;
import org.isotensor.weights.internal.model.Elements;
import org.isotensor.weights.internal.model.Numbers;
import org.isotensor.weights.internal.model.StoredTensor;
import org.isotensor.weights.internal.proto.Onnx;

/** The values of ONNX initializers and Constant nodes. */
final class OnnxTensors {
  /** NumPy's names, at the numbers of ONNX's DataType. */
  private static final List<String> TYPES =
      List.of(
          "undefined",
          "float32",
          "uint8",
          "int8",
          "uint16",
          "int16",
          "int32",
          "int64",
          "string",
          "bool",
          "float16",
          "float64",
          "uint32",
          "uint64",
          "complex64",
          "complex128",
          "bfloat16",
          "float8_e4m3fn",
          "float8_e4m3fnuz",
          "float8_e5m2",
          "float8_e5m2fnuz",
          "uint4",
          "int4",
          "float4_e2m1fn",
          "float8_e8m0fnu",
          "uint2",
          "int2",
          "float6_e2m3fn",
          "float6_e3m2fn");

  private static final int EXTERNAL = 1;

  private final ModelFolder folder;

  OnnxTensors(ModelFolder folder) {
    this.folder = folder;
  }

  static String typeName(long number) {
    return number >= 0 && number < TYPES.size()
        ? TYPES.get((int) number)
        : "unknown(" + number + ")";
  }

  static StoredTensor sparse(Onnx.SparseTensor tensor) throws FormatException {
    return new StoredTensor.Opaque(
        typeName(tensor.getValues().getDataType()),
        StoredTensor.shape(tensor.getDimsList()),
        "sparse tensors are not supported");
  }

  StoredTensor constant(Onnx.Attribute value) throws IOException {
    return switch (value.getName()) {
      case "value" -> dense(value.getT());
      case "sparse_value" -> sparse(value.getSparseTensor());
      case "value_float" -> dense(ofType("float32").addFloatData(value.getF()).build());
      case "value_int" -> dense(ofType("int64").addInt64Data(value.getI()).build());
      case "value_string" -> dense(ofType("string").addStringData(value.getS()).build());
      case "value_floats" ->
          dense(
              ofType("float32")
                  .addDims(value.getFloatsCount())
                  .addAllFloatData(value.getFloatsList())
                  .build());
      case "value_ints" ->
          dense(
              ofType("int64")
                  .addDims(value.getIntsCount())
                  .addAllInt64Data(value.getIntsList())
                  .build());
      case "value_strings" ->
          dense(
              ofType("string")
                  .addDims(value.getStringsCount())
                  .addAllStringData(value.getStringsList())
                  .build());
      default ->
          throw new FormatException(
              "the Constant node has the unknown attribute " + Messages.quote(value.getName()));
    };
  }

  StoredTensor dense(Onnx.Tensor tensor) throws IOException {
    Shape shape = StoredTensor.shape(tensor.getDimsList());
    String typeName = typeName(tensor.getDataType());
    if (typeName.equals(StoredTensor.STRING)) {
      checkCount(tensor.getStringDataCount(), shape);
      int bytes = tensor.getSerializedSize();
      return new StoredTensor.Strings(
          shape, bytes, bytes, () -> Protobufs.utf8(tensor.getStringDataList()));
    }
    ElementType type = ElementType.named(typeName);
    if (type == null) {
      return new StoredTensor.Opaque(typeName, shape);
    }
    if (tensor.getDataLocation() == EXTERNAL) {
      return external(tensor, type, shape);
    }
    ByteString raw = tensor.getRawData();
    if (!raw.isEmpty()) {
      return Numbers.packed(type, shape, raw.size(), ByteSource.of(raw));
    }
    if (type.bits() == 2 || type.bits() == 4) {
      return Numbers.packed(type, shape, tensor.getInt32DataCount(), packedBytes(tensor));
    }
    TypedField field = field(tensor, type);
    checkCount(field.count(), shape);
    return Numbers.generated(type, shape, field.count(), i -> field.bitsAt().applyAsLong((int) i));
  }

  /** Each number is one byte of packed elements, which writers give with or without a sign. */
  private static ByteSource packedBytes(Onnx.Tensor tensor) {
    return Elements.generate(
        ElementType.UINT8,
        tensor.getInt32DataCount(),
        i -> {
          int number = tensor.getInt32Data((int) i);
          return number == (byte) number ? number & 0xff : number;
        });
  }

  private static TypedField field(Onnx.Tensor tensor, ElementType type) {
    return switch (type) {
      case FLOAT32 -> TypedField.floats(tensor.getFloatDataList());
      case FLOAT64 -> TypedField.doubles(tensor.getDoubleDataList());
      case INT64 -> new TypedField(tensor.getInt64DataCount(), tensor::getInt64Data);
      case UINT32, UINT64 -> new TypedField(tensor.getUint64DataCount(), tensor::getUint64Data);
      case BOOL ->
          new TypedField(tensor.getInt32DataCount(), i -> tensor.getInt32Data(i) == 0 ? 0 : 1);
      default -> new TypedField(tensor.getInt32DataCount(), tensor::getInt32Data);
    };
  }

  private Numbers external(Onnx.Tensor tensor, ElementType type, Shape shape) throws IOException {
    Map<String, String> properties = new HashMap<>();
    tensor
        .getExternalDataList()
        .forEach(property -> properties.put(property.getKey(), property.getValue()));
    String location = properties.getOrDefault("location", "");
    if (location.isEmpty()) {
      throw new FormatException("its external data has no location");
    }
    try {
      long offset = number(properties, "offset", 0);
      long length = number(properties, "length", Numbers.packedLength(type, shape));
      DataFile file = folder.file(location);
      if (length > file.size() - offset) {
        throw FormatException.truncated(
            "the tensor at offset " + offset, length, Math.max(0, file.size() - offset));
      }
      return Numbers.packed(type, shape, length, file.range(offset, length));
    } catch (IOException e) {
      throw FormatException.in("external data " + Messages.quote(location), e);
    }
  }

  private static long number(Map<String, String> properties, String key, long absent)
      throws FormatException {
    String text = properties.get(key);
    if (text != null && !text.matches("[0-9]{1,18}")) {
      throw new FormatException(
          "the " + key + " is " + Messages.quote(text) + ", expected a number of bytes");
    }
    return text == null ? absent : Long.parseLong(text);
  }

  private static Onnx.Tensor.Builder ofType(String typeName) {
    return Onnx.Tensor.newBuilder().setDataType(TYPES.indexOf(typeName));
  }

  private static void checkCount(int count, Shape shape) throws FormatException {
    if (count != shape.size()) {
      throw new FormatException(
          "it has " + count + " values, but shape " + shape + " needs " + shape.size());
    }
  }
}
