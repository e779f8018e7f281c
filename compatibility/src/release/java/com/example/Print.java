package com.example;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.zip.CRC32;
import org.isotensor.Tensor;

/** Writes lines in which every bit of a tensor counts. */
final class Print {
  private static final int LONGEST_IN_FULL = 64;

  private Print() {}

  static void line(String label, Object value) {
    System.out.println(label + " = " + (value instanceof Tensor x ? describe(x) : value));
  }

  private static String describe(Tensor x) {
    ByteBuffer bytes = ByteBuffer.allocate((int) x.shape().size() * x.dtype().byteSize());
    x.read(
        switch (x.dtype()) {
          case FLOAT32 -> bytes.asFloatBuffer();
          case FLOAT64 -> bytes.asDoubleBuffer();
          case INT32 -> bytes.asIntBuffer();
          case INT64 -> bytes.asLongBuffer();
          case BOOL -> bytes;
        });
    CRC32 checksum = new CRC32();
    checksum.update(bytes.array());
    String elements =
        bytes.capacity() <= LONGEST_IN_FULL
            ? HexFormat.of().formatHex(bytes.array())
            : "crc " + checksum.getValue();
    return x.dtype() + " " + x.shape() + " " + elements;
  }
}
