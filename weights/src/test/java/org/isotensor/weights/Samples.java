package org.isotensor.weights;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.TextFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.isotensor.weights.internal.proto.Onnx;

/** Builds small files byte by byte, without the writers under test. */
final class Samples {
  private Samples() {}

  /** Single quotes in the header stand for double ones. */
  static byte[] safetensors(String header, byte[] data) {
    byte[] json = header.replace('\'', '"').getBytes(UTF_8);
    return buffer(8 + json.length + data.length).putLong(json.length).put(json).put(data).array();
  }

  static byte[] npy(String descr, String shape, byte[] data) {
    return npy(
        "{'descr': " + descr + ", 'fortran_order': False, 'shape': " + shape + ", }\n", data);
  }

  static byte[] npy(String header, byte[] data) {
    return buffer(10 + header.length() + data.length)
        .put("\u0093NUMPY\1\0".getBytes(ISO_8859_1))
        .putShort((short) header.length())
        .put(header.getBytes(US_ASCII))
        .put(data)
        .array();
  }

  static byte[] zip(Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> entry : new TreeMap<>(entries).entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  static String constant(String name, String tensor) {
    return "node { name: '"
        + name
        + "' op: 'Const' attr { key: 'value' value { tensor { "
        + tensor
        + " } } } }\n";
  }

  static String node(String name, String op, String rest) {
    return "node { name: '" + name + "' op: '" + op + "' " + rest + " }\n";
  }

  /** Returns a model of a graph written in protobuf's text format. */
  static byte[] onnx(String graph) throws IOException {
    ByteString irVersion = ByteString.copyFrom(new byte[] {0x08, 9});
    return irVersion
        .concat(TextFormat.parse("graph {" + graph + "}", Onnx.Model.class).toByteString())
        .toByteArray();
  }

  static byte[] floats(float... values) {
    byte[] bytes = new byte[4 * values.length];
    ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).asFloatBuffer().put(values);
    return bytes;
  }

  static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(LITTLE_ENDIAN);
  }
}
