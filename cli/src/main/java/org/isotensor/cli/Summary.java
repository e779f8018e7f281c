package org.isotensor.cli;

import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.DoubleStream;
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
    DoubleStatistics finite = newStatistics();
    for (long start = 0; start < size; start += CHUNK) {
      long end = Math.min(size, start + CHUNK);
      values(tensor, start, end).filter(Double::isFinite).forEach(finite);
      progress.accept(end);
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

  /** Reads consecutive elements through a view, for which no kernel runs. */
  private static DoubleStream values(Tensor tensor, long start, long end) {
    try (Tensor flat = tensor.reshape(tensor.shape().size());
        Tensor chunk = flat.slice(0, start, end)) {
      return chunk.dtype() == DType.INT64
          ? Arrays.stream(chunk.toLongArray()).asDoubleStream()
          : Arrays.stream(chunk.toDoubleArray());
    }
  }

  private static DoubleStatistics newStatistics() {
    return DoubleStatistics.of(
            Statistic.MEAN, Statistic.STANDARD_DEVIATION, Statistic.MIN, Statistic.MAX)
        .setConfiguration(StatisticsConfiguration.withDefaults().withBiased(true));
  }
}
