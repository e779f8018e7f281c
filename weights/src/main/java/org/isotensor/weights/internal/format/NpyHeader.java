package org.isotensor.weights.internal.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Limits;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.model.StoredTensor;

/**
 * The start of a .npy file: a magic number, a version and a Python dictionary.
 *
 * @param descr NumPy's type string, such as {@code <f4}, or {@code [} for a structured type
 * @param length the bytes before the elements
 */
record NpyHeader(String descr, Layout layout, Shape shape, int length) {
  static final String MAGIC = "\u0093NUMPY";
  static final String STRUCTURED = "[";

  private static final int ALIGNMENT = 64;
  private static final Pattern DESCR = field("descr", "(?:['\"]([^'\"]*+)['\"]|\\[)");
  private static final Pattern FORTRAN_ORDER = field("fortran_order", "(True|False)");
  private static final Pattern SHAPE = field("shape", "\\(([^)]*+)\\)");

  /** Python 2 wrote an L after a long. */
  private static final Pattern DIMENSION =
      Pattern.compile("\\s*+([0-9]{1,18})L?\\s*+(?:,\\s*+|\\z)");

  static NpyHeader read(InputStream input) throws IOException {
    if (!new String(take(input, MAGIC.length()), ISO_8859_1).equals(MAGIC)) {
      throw new FormatException("not a .npy array: its magic number is missing");
    }
    byte[] version = take(input, 2);
    if (version[0] < 1 || version[0] > 3) {
      throw new FormatException(
          "the .npy format version is " + version[0] + "." + version[1] + ", expected 1.0 to 3.0");
    }
    int lengthBytes = version[0] == 1 ? 2 : 4;
    long length =
        ByteBuffer.wrap(Arrays.copyOf(take(input, lengthBytes), Long.BYTES))
            .order(LITTLE_ENDIAN)
            .getLong();
    Limits.check("the .npy header's size in bytes", length, Limits.NPY_HEADER_BYTES);
    String text = new String(take(input, (int) length), ISO_8859_1);
    return new NpyHeader(
        Objects.requireNonNullElse(find(DESCR, text, "descr").group(1), STRUCTURED),
        find(FORTRAN_ORDER, text, "fortran_order").group(1).equals("True")
            ? Layout.COLUMN_MAJOR
            : Layout.ROW_MAJOR,
        parseShape(find(SHAPE, text, "shape").group(1).strip()),
        MAGIC.length() + version.length + lengthBytes + (int) length);
  }

  /** Returns a header of version 1.0, for little-endian elements in row-major order. */
  static byte[] encode(DType dtype, Shape shape) throws FormatException {
    String descr = descrOf(dtype);
    String dims =
        LongStream.of(shape.toLongArray())
            .mapToObj(Long::toString)
            .collect(Collectors.joining(", ", "(", shape.rank() == 1 ? ",)" : ")"));
    String text = "{'descr': '" + descr + "', 'fortran_order': False, 'shape': " + dims + ", }";
    int before = MAGIC.length() + 4;
    text += " ".repeat(Math.floorMod(-(before + text.length() + 1), ALIGNMENT)) + "\n";
    return ByteBuffer.allocate(before + text.length())
        .order(LITTLE_ENDIAN)
        .put((MAGIC + "\1\0").getBytes(ISO_8859_1))
        .putShort((short) text.length())
        .put(text.getBytes(US_ASCII))
        .array();
  }

  private static String descrOf(DType dtype) throws FormatException {
    return switch (dtype) {
      case FLOAT16, FLOAT32, FLOAT64 -> "<f" + dtype.byteSize();
      case INT32, INT64 -> "<i" + dtype.byteSize();
      case INT8 -> "|i1";
      case UINT8 -> "|u1";
      case BOOL -> "|b1";
      case BFLOAT16 ->
          throw new FormatException(
              "the .npy format has no bfloat16; use Safetensors.save, or cast to FLOAT32, which loses nothing");
    };
  }

  private static Shape parseShape(String tuple) throws FormatException {
    List<Long> dims = new ArrayList<>();
    Matcher dimension = DIMENSION.matcher(tuple);
    for (int at = 0; at < tuple.length(); at = dimension.end()) {
      if (!dimension.region(at, tuple.length()).lookingAt()) {
        throw new FormatException(
            "the .npy shape is " + Messages.quote(tuple) + ", expected whole numbers from 0");
      }
      dims.add(Long.parseLong(dimension.group(1)));
    }
    return StoredTensor.shape(dims);
  }

  private static Matcher find(Pattern field, String text, String key) throws FormatException {
    Matcher matcher = field.matcher(text);
    if (!matcher.find()) {
      throw new FormatException("the .npy header has no valid '" + key + "'");
    }
    return matcher;
  }

  private static byte[] take(InputStream input, int length) throws IOException {
    byte[] bytes = input.readNBytes(length);
    if (bytes.length < length) {
      throw new FormatException("truncated: the data ends inside the .npy header");
    }
    return bytes;
  }

  private static Pattern field(String key, String value) {
    return Pattern.compile("['\"]" + key + "['\"]\\s*+:\\s*+" + value);
  }
}
