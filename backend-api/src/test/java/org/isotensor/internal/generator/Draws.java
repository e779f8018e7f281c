package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;

/** Collects what the generator writes. */
final class Draws {
  private static final Workers ONE_THREAD = new Workers(1);

  private Draws() {}

  /** One distribution in one dtype. */
  record Kind(Distribution distribution, DType dtype) {}

  /** Returns a kind for each path through the decoders. */
  static List<Kind> kinds() {
    List<Kind> kinds = new ArrayList<>();
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      kinds.add(new Kind(Distribution.uniform(-3, 7), dtype));
      kinds.add(new Kind(Distribution.uniform(0x1p20, 0x1p20 + 1), dtype));
      kinds.add(new Kind(Distribution.normal(1.5, 0.3), dtype));
      kinds.add(new Kind(Distribution.truncatedNormal(0.1, 0.02), dtype));
      kinds.add(new Kind(Distribution.truncatedNormal(0.1, 3, -1, 8), dtype));
      kinds.add(new Kind(Distribution.truncatedNormal(0, 1, 6, 9), dtype));
    }
    for (DType dtype : EnumSet.range(DType.FLOAT32, DType.BOOL)) {
      kinds.add(new Kind(Distribution.bernoulli(0.3), dtype));
    }
    kinds.add(new Kind(Distribution.integers(-8, 8), DType.INT32));
    kinds.add(new Kind(Distribution.integers(-5, 1000), DType.INT32));
    kinds.add(new Kind(Distribution.integers(Long.MIN_VALUE, Long.MAX_VALUE / 3), DType.INT64));
    return kinds;
  }

  /** Returns integers as they are, and floats as the bits of the equal double. */
  static long[] bits(Kind kind, Seed seed, Shape whole, Region region, Workers workers) {
    Generator.check(kind.distribution(), kind.dtype());
    long[] bits = new long[Math.toIntExact(region.shape().size())];
    Generator.fill(
        kind.distribution(),
        kind.dtype(),
        seed,
        whole,
        region,
        workers,
        (offset, tile) -> {
          for (int i = (int) offset; tile.hasRemaining(); i++) {
            bits[i] = next(tile, kind.dtype());
          }
        });
    return bits;
  }

  static long[] bits(Kind kind, Seed seed, long offset, int count) {
    Region region = Region.of(new long[] {offset}, new long[] {count});
    return bits(kind, seed, Shape.of(offset + count), region, ONE_THREAD);
  }

  static double[] values(
      Distribution distribution, DType dtype, Seed seed, long offset, int count) {
    return Arrays.stream(bits(new Kind(distribution, dtype), seed, offset, count))
        .mapToDouble(bits -> dtype.isFloat() ? Double.longBitsToDouble(bits) : (double) bits)
        .toArray();
  }

  static long[] words(Seed seed, long offset, int count) {
    return bits(new Kind(Distribution.integers(0, 1L << 32), DType.INT64), seed, offset, count);
  }

  /** Returns the first two values that a block of the given words turns into. */
  static double[] fromWords(Distribution distribution, DType dtype, int... words) {
    Generator.check(distribution, dtype);
    Blocks blocks = new Blocks(1);
    blocks.add(0, 1);
    blocks.word0[0] = words[0];
    blocks.word1[0] = words[1];
    blocks.word2[0] = words[2];
    blocks.word3[0] = words[3];
    Buffer tile = Decoders.of(distribution, dtype, 1).decode(blocks);
    double[] values = new double[2];
    for (int i = 0; i < values.length; i++) {
      long bits = next(tile, dtype);
      values[i] = dtype.isFloat() ? Double.longBitsToDouble(bits) : (double) bits;
    }
    return values;
  }

  private static long next(Buffer tile, DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> Double.doubleToRawLongBits(((FloatBuffer) tile).get());
      case FLOAT64 -> Double.doubleToRawLongBits(((DoubleBuffer) tile).get());
      case INT32 -> ((IntBuffer) tile).get();
      case INT64 -> ((LongBuffer) tile).get();
      case BOOL -> ((ByteBuffer) tile).get();
      case FLOAT16, BFLOAT16, INT8, UINT8 -> throw StreamDTypes.undefined(dtype);
    };
  }
}
