package org.isotensor.weights.internal.format;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.DataFile;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Limits;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.io.Text;
import org.isotensor.weights.internal.model.Contents;
import org.isotensor.weights.internal.model.ElementType;
import org.isotensor.weights.internal.model.Elements;
import org.isotensor.weights.internal.model.Numbers;
import org.isotensor.weights.internal.model.StoredTensor;

/** Reads and writes NumPy's .npy, alone or inside a .npz. */
public final class NpyFile {
  /** The name of the only tensor of a .npy file. */
  public static final String NAME = "-";

  private static final Pattern DESCR =
      Pattern.compile("([<>|=]?)([A-Za-z])([0-9]{0,9})(\\[\\w+])?");
  private static final String OBJECT = "object";

  private NpyFile() {}

  public static Contents read(DataFile file) throws IOException {
    NpyHeader header =
        NpyHeader.read(new ByteArrayInputStream(file.head(2 * Limits.NPY_HEADER_BYTES)));
    long length = file.size() - header.length();
    StoredTensor tensor = describe(header, length, length, file.range(header.length(), length));
    if (tensor instanceof StoredTensor.Opaque opaque && opaque.typeName().equals(OBJECT)) {
      throw new FormatException(opaque.reason());
    }
    Contents contents = new Contents();
    contents.add(NAME, () -> tensor);
    return contents;
  }

  public static ByteSource encode(Tensor tensor) throws FormatException {
    byte[] header = NpyHeader.encode(tensor.dtype(), tensor.shape());
    return sink -> {
      sink.accept(ByteBuffer.wrap(header));
      Elements.bytesOf(tensor).streamTo(sink);
    };
  }

  /** Describes the {@code length} bytes after a header, which take {@code storedBytes} on disk. */
  static StoredTensor describe(NpyHeader header, long length, long storedBytes, ByteSource data)
      throws FormatException {
    Shape shape = header.shape();
    if (header.descr().equals(NpyHeader.STRUCTURED)) {
      return new StoredTensor.Opaque("structured", shape);
    }
    Matcher descr = DESCR.matcher(header.descr());
    if (!descr.matches()) {
      throw new FormatException(
          "the .npy descr " + Messages.quote(header.descr()) + " is not a NumPy type");
    }
    ByteOrder order = descr.group(1).equals(">") ? BIG_ENDIAN : LITTLE_ENDIAN;
    char kind = descr.group(2).charAt(0);
    long width = descr.group(3).isEmpty() ? 0 : Long.parseLong(descr.group(3));
    if (kind == 'O') {
      return new StoredTensor.Opaque(
          OBJECT,
          shape,
          "an object array (descr "
              + Messages.quote(header.descr())
              + "): its data is a Python pickle, which is never loaded because that could run code");
    }
    if (kind == 'U' || kind == 'S') {
      checkLength(shape, kind == 'U' ? 4 * width : width, length);
      Charset charset =
          kind == 'S' ? UTF_8 : Charset.forName(order.equals(BIG_ENDIAN) ? "UTF-32BE" : "UTF-32LE");
      return new StoredTensor.Strings(
          shape,
          Math.max(length, StoredTensor.byteCount(shape, Long.BYTES)),
          storedBytes,
          () -> strings(header, length, charset, data));
    }
    String typeName = typeName(kind, width);
    ElementType type = ElementType.named(typeName);
    if (type == null) {
      return new StoredTensor.Opaque(typeName, shape);
    }
    checkLength(shape, type.width(), length);
    return new Numbers(type, shape, order, header.layout(), storedBytes, data);
  }

  private static String typeName(char kind, long width) {
    long bits = 8 * width;
    return switch (kind) {
      case 'b' -> width == 1 ? "bool" : "unknown(b" + width + ")";
      case 'f' -> "float" + bits;
      case 'i' -> "int" + bits;
      case 'u' -> "uint" + bits;
      case 'c' -> "complex" + bits;
      case 'M' -> "datetime" + bits;
      case 'm' -> "timedelta" + bits;
      case 'V' -> "void" + bits;
      default -> "unknown(" + kind + width + ")";
    };
  }

  private static void checkLength(Shape shape, long width, long length) throws FormatException {
    long needed = StoredTensor.byteCount(shape, width);
    if (needed > length) {
      throw FormatException.truncated("an array of shape " + shape, needed, length);
    }
    if (needed < length) {
      throw new FormatException(
          (length - needed)
              + " bytes follow the array of shape "
              + shape
              + "; save several arrays as .npz");
    }
  }

  /** Decodes cells of one width, padded with zeros. */
  private static List<String> strings(
      NpyHeader header, long length, Charset charset, ByteSource data) throws IOException {
    Limits.check("the strings' size in bytes", length, Limits.GRAPH_BYTES);
    ByteBuffer cells = ByteBuffer.allocate((int) length);
    data.streamTo(cells::put);
    int count = (int) header.shape().size();
    List<String> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int width = (int) length / count;
      int cell = header.layout() == Layout.ROW_MAJOR ? i : columnMajorIndex(header.shape(), i);
      String padded = Text.decodeOrEscape(cells.slice(cell * width, width), charset);
      int end = padded.length();
      while (end > 0 && padded.charAt(end - 1) == 0) {
        end--;
      }
      values.add(padded.substring(0, end));
    }
    return values;
  }

  private static int columnMajorIndex(Shape shape, int rowMajorIndex) {
    long index = 0;
    long rest = rowMajorIndex;
    for (int axis = shape.rank() - 1; axis >= 0; axis--) {
      index = index * shape.dim(axis) + rest % shape.dim(axis);
      rest /= shape.dim(axis);
    }
    return (int) index;
  }
}
