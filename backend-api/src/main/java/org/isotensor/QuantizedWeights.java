package org.isotensor;

import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * The weights of a dense layer in one byte each, for {@link Tensor#linear(QuantizedWeights)}. Row
 * {@code i} stands for {@code values[i] * scales[i]}.
 *
 * @param values {@code INT8}, {@code [out, in]}
 * @param scales {@code FLOAT32} or a 16-bit float, {@code [out]}
 */
public record QuantizedWeights(Tensor values, Tensor scales) implements AutoCloseable {
  private static final int LARGEST_VALUE = 127;

  /** About so many weights are on the heap at a time. */
  private static final int BAND = 1 << 16;

  /** Checks the dtypes and shapes. */
  public QuantizedWeights {
    Objects.requireNonNull(values, "QuantizedWeights: values is null");
    Objects.requireNonNull(scales, "QuantizedWeights: scales is null");
    if (values.dtype() != DType.INT8
        || values.shape().rank() != 2
        || !scales.dtype().isFloat()
        || scales.dtype() == DType.FLOAT64
        || !scales.shape().equals(Shape.of(values.shape().dim(0)))) {
      throw new IllegalArgumentException(
          "QuantizedWeights: values is %s %s and scales is %s %s, expected int8 [out, in] and float32, float16 or bfloat16 [out]"
              .formatted(values.dtype(), values.shape(), scales.dtype(), scales.shape()));
    }
  }

  /**
   * Quantizes each row symmetrically, in float32. Its scale is its largest magnitude over 127, and
   * its values are the weights over that scale, rounded to nearest even. A row whose scale is 0
   * gets zeros. No gradient passes.
   *
   * @param weights finite floats, {@code [out, in]}. They are read a few rows at a time
   * @return new tensors in the current scope, with {@code FLOAT32} scales
   */
  public static QuantizedWeights quantize(Tensor weights) {
    Shape shape = Objects.requireNonNull(weights, "quantize: weights is null").shape();
    if (!weights.dtype().isFloat() || shape.rank() != 2) {
      throw new IllegalArgumentException(
          "quantize: weights is %s %s, expected floats [out, in]"
              .formatted(weights.dtype(), shape));
    }
    Backend backend = weights.backend();
    float[] scales = new float[Math.toIntExact(shape.dim(0))];
    Tensor values =
        backend.tensorFrom(shape, DType.INT8, sink -> quantizeInBands(weights, scales, sink));
    try {
      return new QuantizedWeights(values, backend.tensor(scales, Shape.of(scales.length)));
    } catch (RuntimeException | Error e) {
      values.close();
      throw e;
    }
  }

  /** Closes both tensors. */
  @Override
  public void close() {
    values.close();
    scales.close();
  }

  private static void quantizeInBands(Tensor weights, float[] scales, ElementSink sink) {
    int width = Math.toIntExact(weights.shape().dim(1));
    for (int top = 0, height; top < scales.length && width > 0; top += height) {
      height = Math.min(Math.max(1, BAND / width), scales.length - top);
      float[] band = floatsOfRows(weights, top, height);
      byte[] values = new byte[band.length];
      for (int i = 0; i < height; i++) {
        scales[top + i] = quantizeRow(band, values, i * width, (i + 1) * width);
        if (!Float.isFinite(scales[top + i])) {
          throw new IllegalArgumentException(
              "quantize: row %d of weights holds %s, expected finite float32 values"
                  .formatted(top + i, Float.isNaN(scales[top + i]) ? "NaN" : "an infinity"));
        }
      }
      sink.put(ByteBuffer.wrap(values));
    }
  }

  private static float[] floatsOfRows(Tensor weights, int top, int height) {
    try (Tensor rows = weights.slice(0, top, top + height);
        Tensor readable = rows.cast(rows.dtype() == DType.FLOAT64 ? DType.FLOAT32 : rows.dtype())) {
      return readable.toFloatArray();
    }
  }

  /** Returns the row's scale. */
  private static float quantizeRow(float[] weights, byte[] values, int start, int end) {
    float largest = 0;
    for (int i = start; i < end; i++) {
      largest = Math.max(largest, Math.abs(weights[i]));
    }
    float scale = largest / LARGEST_VALUE;
    for (int i = start; i < end && scale > 0; i++) {
      // A subnormal scale is so coarse that a quotient can be too large.
      int value = (int) Math.rint(weights[i] / scale);
      values[i] = (byte) Math.max(-LARGEST_VALUE, Math.min(LARGEST_VALUE, value));
    }
    return scale;
  }
}
