package org.isotensor.tck;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToDoubleFunction;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Indices;
import org.isotensor.tck.internal.Samples;

/**
 * A correct engine with the six required methods and the two hooks, for faulty ones to extend. It
 * could hold narrow dtypes, but does not opt in to them.
 */
public class HeapEngine implements Engine<HeapEngine.Block> {
  /** Fills memory that is new or freed, so that reading it shows. */
  private static final long GARBAGE = 0x5a5a5a5a5a5a5a5aL;

  protected final AtomicLong allocations = new AtomicLong();

  /** Row-major elements, each held as the bits that {@link Elements} defines. */
  public static final class Block {
    public final DType dtype;
    public final Shape shape;
    public final long[] bits;

    public Block(DType dtype, Shape shape, long[] bits) {
      this.dtype = dtype;
      this.shape = shape;
      this.bits = bits;
    }

    public double value(int i) {
      return Elements.ofBits(dtype, 1, unused -> bits[i]).value(0);
    }
  }

  @Override
  public Capabilities capabilities() {
    return Capabilities.of(EnumSet.allOf(DType.class), Shape.MAX_RANK);
  }

  @Override
  public Block allocate(DType dtype, Shape shape) {
    long[] bits = new long[(int) shape.size()];
    Arrays.fill(bits, GARBAGE);
    allocations.incrementAndGet();
    return new Block(dtype, shape, bits);
  }

  @Override
  public void write(Block block, long offset, Buffer source) {
    for (int i = (int) offset; source.hasRemaining(); i++) {
      block.bits[i] =
          switch (block.dtype) {
            case FLOAT32 -> Float.floatToRawIntBits(((FloatBuffer) source).get());
            case FLOAT64 -> Double.doubleToRawLongBits(((DoubleBuffer) source).get());
            case INT32 -> ((IntBuffer) source).get();
            case INT64 -> ((LongBuffer) source).get();
            case BOOL, INT8, UINT8 -> ((ByteBuffer) source).get();
            case FLOAT16, BFLOAT16 -> ((ShortBuffer) source).get();
          };
    }
  }

  @Override
  public void read(Block block, long offset, Buffer target) {
    for (int i = (int) offset; target.hasRemaining(); i++) {
      long bits = block.bits[i];
      switch (block.dtype) {
        case FLOAT32 -> ((FloatBuffer) target).put(Float.intBitsToFloat((int) bits));
        case FLOAT64 -> ((DoubleBuffer) target).put(Double.longBitsToDouble(bits));
        case INT32 -> ((IntBuffer) target).put((int) bits);
        case INT64 -> ((LongBuffer) target).put(bits);
        case BOOL, INT8, UINT8 -> ((ByteBuffer) target).put((byte) bits);
        case FLOAT16, BFLOAT16 -> ((ShortBuffer) target).put((short) bits);
      }
    }
  }

  @Override
  public void release(Block block) {
    Arrays.fill(block.bits, GARBAGE);
    allocations.decrementAndGet();
  }

  @Override
  public void close() {}

  @Override
  public Number elementAt(Block block, long... index) {
    int i = (int) Indices.ravel(index, block.shape);
    return Samples.FLOATS.contains(block.dtype) ? (Number) block.value(i) : (Number) block.bits[i];
  }

  @Override
  public OptionalLong liveAllocations() {
    return OptionalLong.of(allocations.get());
  }

  /** Returns a new block of these values, for kernels. */
  protected final Block filled(DType dtype, Shape shape, IntToDoubleFunction value) {
    Block block = allocate(dtype, shape);
    Arrays.setAll(block.bits, i -> Elements.bitsOf(dtype, value.applyAsDouble(i)));
    return block;
  }
}
