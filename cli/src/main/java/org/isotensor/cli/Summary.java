package org.isotensor.cli;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
 * @param sha256 the tensor's {@linkplain Tensor#digest digest}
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
    ByteBuffer stored =
        ByteBuffer.allocate(capacity * dtype.byteSize()).order(ByteOrder.nativeOrder());
    Buffer view = view(stored, dtype);
    DoubleStatistics finite = newStatistics();
    for (long offset = 0; offset < size; offset += capacity) {
      int count = (int) Math.min(capacity, size - offset);
      tensor.read(offset, view.clear().limit(count));
      for (int i = 0; i < count; i++) {
        double value = element(stored, i, dtype);
        if (Double.isFinite(value)) {
          finite.accept(value);
        }
      }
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
        tensor.digest());
  }

  private static double element(ByteBuffer stored, int index, DType dtype) {
    int at = index * dtype.byteSize();
    return switch (dtype) {
      case FLOAT32 -> stored.getFloat(at);
      case FLOAT64 -> stored.getDouble(at);
      case INT32 -> stored.getInt(at);
      case INT64 -> (double) stored.getLong(at);
      case BOOL -> stored.get(at);
      default -> throw new IllegalArgumentException("a narrow dtype is not taken here");
    };
  }

  private static Buffer view(ByteBuffer bytes, DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> bytes.asFloatBuffer();
      case FLOAT64 -> bytes.asDoubleBuffer();
      case INT32 -> bytes.asIntBuffer();
      case INT64 -> bytes.asLongBuffer();
      case BOOL -> bytes;
      default -> throw new IllegalArgumentException("a narrow dtype is not taken here");
    };
  }

  private static DoubleStatistics newStatistics() {
    return DoubleStatistics.of(
            Statistic.MEAN, Statistic.STANDARD_DEVIATION, Statistic.MIN, Statistic.MAX)
        .setConfiguration(StatisticsConfiguration.withDefaults().withBiased(true));
  }
}
