package org.isotensor.cli;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.LongConsumer;
import org.apache.commons.statistics.descriptive.DoubleStatistics;
import org.apache.commons.statistics.descriptive.Statistic;
import org.apache.commons.statistics.descriptive.StatisticsConfiguration;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;

/**
 * What was read back out of an engine. The statistics cover the finite values, and are NaN if there
 * are none.
 *
 * @param sha256 of the row-major values as little-endian float64 or int64, with one form of NaN
 */
record Summary(
    Shape shape,
    long nonFinite,
    double mean,
    double deviation,
    double min,
    double max,
    String sha256) {

  private static final int CHUNK = 1 << 16;

  static Summary of(Tensor tensor) {
    return of(tensor, unused -> {});
  }

  /**
   * Reads in chunks, so that a tensor may be larger than the heap, and reports how many are done.
   */
  static Summary of(Tensor tensor, LongConsumer progress) {
    long size = tensor.shape().size();
    DType dtype = tensor.dtype();
    int capacity = (int) Math.min(size, CHUNK);
    ByteBuffer stored = littleEndian(capacity * dtype.byteSize());
    ByteBuffer widened = littleEndian(capacity * Long.BYTES);
    Buffer view = view(stored, dtype);
    MessageDigest digest = newDigest();
    DoubleStatistics finite = newStatistics();
    for (long offset = 0; offset < size; offset += capacity) {
      int count = (int) Math.min(capacity, size - offset);
      tensor.read(offset, view.clear().limit(count));
      widened.clear();
      for (int i = 0; i < count; i++) {
        double value = widen(stored, i, dtype, widened);
        if (Double.isFinite(value)) {
          finite.accept(value);
        }
      }
      digest.update(widened.flip());
      progress.accept(offset + count);
    }
    boolean none = finite.getCount() == 0;
    return new Summary(
        tensor.shape(),
        size - finite.getCount(),
        finite.getAsDouble(Statistic.MEAN),
        finite.getAsDouble(Statistic.STANDARD_DEVIATION),
        none ? Double.NaN : finite.getAsDouble(Statistic.MIN),
        none ? Double.NaN : finite.getAsDouble(Statistic.MAX),
        HexFormat.of().formatHex(digest.digest()));
  }

  /** Appends an element's 64 bits to {@code widened}, and returns its value. */
  private static double widen(ByteBuffer stored, int index, DType dtype, ByteBuffer widened) {
    int at = index * dtype.byteSize();
    if (dtype.isFloat()) {
      double value = dtype == DType.FLOAT32 ? stored.getFloat(at) : stored.getDouble(at);
      widened.putLong(Double.doubleToLongBits(value));
      return value;
    }
    long value =
        switch (dtype) {
          case INT64 -> stored.getLong(at);
          case INT32 -> stored.getInt(at);
          default -> stored.get(at);
        };
    widened.putLong(value);
    return (double) value;
  }

  private static Buffer view(ByteBuffer bytes, DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> bytes.asFloatBuffer();
      case FLOAT64 -> bytes.asDoubleBuffer();
      case INT32 -> bytes.asIntBuffer();
      case INT64 -> bytes.asLongBuffer();
      case BOOL -> bytes;
    };
  }

  private static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static DoubleStatistics newStatistics() {
    return DoubleStatistics.of(
            Statistic.MEAN, Statistic.STANDARD_DEVIATION, Statistic.MIN, Statistic.MAX)
        .setConfiguration(StatisticsConfiguration.withDefaults().withBiased(true));
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }
}
