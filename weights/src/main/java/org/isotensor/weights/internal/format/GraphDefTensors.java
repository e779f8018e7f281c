package org.isotensor.weights.internal.format;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.isotensor.Shape;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Limits;
import org.isotensor.weights.internal.model.ElementType;
import org.isotensor.weights.internal.model.Numbers;
import org.isotensor.weights.internal.model.StoredTensor;
import org.isotensor.weights.internal.proto.Tf;

/** The values of Const nodes. */
final class GraphDefTensors {
  /** A reference to a type has that type's number plus this. */
  private static final int REFERENCE = 100;

  private GraphDefTensors() {}

  static String typeName(int number) {
    Tf.DataType type = Tf.DataType.forNumber(number > REFERENCE ? number - REFERENCE : number);
    if (type == null) {
      return "unknown(" + number + ")";
    }
    return switch (type) {
      case DT_HALF -> "float16";
      case DT_FLOAT -> "float32";
      case DT_DOUBLE -> "float64";
      default -> type.name().substring("DT_".length()).toLowerCase(Locale.ROOT);
    };
  }

  static List<Long> dims(Tf.TensorShape shape) {
    return shape.getDimList().stream().map(Tf.TensorShape.Dim::getSize).toList();
  }

  static StoredTensor constant(Tf.NodeDef node) throws FormatException {
    Tf.AttrValue value = node.getAttrOrDefault("value", Tf.AttrValue.getDefaultInstance());
    Tf.Tensor tensor = value.getTensor();
    if (tensor.getDtypeValue() == 0 || tensor.getTensorShape().getUnknownRank()) {
      throw new FormatException("the Const node has no 'value' with a type and a known shape");
    }
    Shape shape = StoredTensor.shape(dims(tensor.getTensorShape()));
    String typeName = typeName(tensor.getDtypeValue());
    if (typeName.equals(StoredTensor.STRING)) {
      return strings(tensor, shape);
    }
    // A quantized type, such as qint8, is stored as the integer type.
    ElementType type =
        ElementType.named(typeName.startsWith("q") ? typeName.substring(1) : typeName);
    if (type == null) {
      return new StoredTensor.Opaque(typeName, shape);
    }
    if (type == ElementType.FLOAT4_E2M1FN) {
      return new StoredTensor.Opaque(typeName, shape, type + " is not supported in a GraphDef");
    }
    ByteString content = tensor.getTensorContent();
    if (!content.isEmpty()) {
      return Numbers.dense(type, shape, content.size(), ByteSource.of(content));
    }
    TypedField field = field(tensor, type);
    int count = field.count();
    checkCount(count, shape);
    if (count == 0
        && Stream.of(ElementType.values()).anyMatch(other -> field(tensor, other).count() > 0)) {
      throw new FormatException(
          "its type is " + type + ", but its values are in the field of another type");
    }
    // The last value repeats to fill the shape, and no value means zeros.
    return Numbers.generated(
        type,
        shape,
        count,
        i -> count == 0 ? 0 : field.bitsAt().applyAsLong((int) Math.min(i, count - 1)));
  }

  private static TypedField field(Tf.Tensor tensor, ElementType type) {
    return switch (type) {
      case FLOAT32 -> TypedField.floats(tensor.getFloatValList());
      case FLOAT64 -> TypedField.doubles(tensor.getDoubleValList());
      case FLOAT16, BFLOAT16 -> new TypedField(tensor.getHalfValCount(), tensor::getHalfVal);
      case INT32, INT16, INT8, INT4, INT2, UINT16, UINT8, UINT4, UINT2 ->
          new TypedField(tensor.getIntValCount(), tensor::getIntVal);
      case INT64 -> new TypedField(tensor.getInt64ValCount(), tensor::getInt64Val);
      case UINT32 ->
          new TypedField(
              tensor.getUint32ValCount(), i -> Integer.toUnsignedLong(tensor.getUint32Val(i)));
      case UINT64 -> new TypedField(tensor.getUint64ValCount(), tensor::getUint64Val);
      case BOOL -> new TypedField(tensor.getBoolValCount(), i -> tensor.getBoolVal(i) ? 1 : 0);
      default -> new TypedField(tensor.getFloat8Val().size(), tensor.getFloat8Val()::byteAt);
    };
  }

  private static StoredTensor strings(Tf.Tensor tensor, Shape shape) throws FormatException {
    checkCount(tensor.getStringValCount(), shape);
    return new StoredTensor.Strings(
        shape,
        StoredTensor.byteCount(shape, Long.BYTES),
        tensor.getSerializedSize(),
        () -> {
          int size = (int) shape.size();
          List<String> values =
              new ArrayList<>(
                  Protobufs.utf8(
                      tensor.getTensorContent().isEmpty()
                          ? tensor.getStringValList()
                          : unpack(tensor.getTensorContent(), size)));
          String last = values.isEmpty() ? "" : values.get(values.size() - 1);
          values.addAll(Collections.nCopies(size - values.size(), last));
          return values;
        });
  }

  /** In {@code tensor_content}, all lengths come first, as varints, and then all bytes. */
  private static List<ByteString> unpack(ByteString content, int count) throws IOException {
    CodedInputStream input = content.newCodedInput();
    List<Integer> lengths = new ArrayList<>();
    while (lengths.size() < count) {
      lengths.add(input.readRawVarint32());
    }
    List<ByteString> values = new ArrayList<>();
    for (int length : lengths) {
      Limits.check("a string's length", length, content.size());
      values.add(UnsafeByteOperations.unsafeWrap(input.readRawBytes(length)));
    }
    return values;
  }

  private static void checkCount(int count, Shape shape) throws FormatException {
    if (count > shape.size()) {
      throw new FormatException("it has " + count + " values, more than shape " + shape + " holds");
    }
  }
}
