package org.isotensor.tck;

import static org.isotensor.tck.Fault.fault;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongUnaryOperator;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Operand;
import org.isotensor.tck.internal.Indices;

/** Engines that get declarations or data wrong, each caught by the rule that it breaks. */
final class MemoryFaults {
  private MemoryFaults() {}

  static List<Fault> all() {
    AtomicInteger engines = new AtomicInteger();
    List<HeapEngine.Block> everyones = new ArrayList<>();
    return List.of(
        fault(
            "1.1",
            "has a name in upper case",
            new Harness.Provider("Heap", HeapEngine::new),
            "\"Heap\"",
            "lower case"),
        fault(
            "1.2",
            "changes its capabilities",
            () ->
                new HeapEngine() {
                  private final int rank = 4 + engines.getAndIncrement() % 2;

                  @Override
                  public Capabilities capabilities() {
                    return Capabilities.of(Set.of(DType.FLOAT32), rank);
                  }
                },
            "maxRank: expected 5, actual 4"),
        fault(
            "1.3",
            "declares a rank that it lacks",
            () ->
                new HeapEngine() {
                  @Override
                  public Block allocate(DType dtype, Shape shape) {
                    if (shape.rank() > 6) {
                      throw new UnsupportedOperationException("six axes at most");
                    }
                    return super.allocate(dtype, shape);
                  }
                },
            "which is declared",
            "shape [2, 3, 4, 5, 1, 2, 3]",
            "six axes at most"),
        fault(
            "1.4",
            "closes other engines memory",
            () ->
                new HeapEngine() {
                  @Override
                  public Block allocate(DType dtype, Shape shape) {
                    Block block = super.allocate(dtype, shape);
                    everyones.add(block);
                    return block;
                  }

                  @Override
                  public void close() {
                    everyones.forEach(block -> Arrays.fill(block.bits, 0));
                  }
                },
            "after another engine was closed",
            "expected 1.0",
            "actual 0.0"),
        fault(
            "1.5",
            "has no constructor that discovery can use",
            new Unconstructible("late"),
            "providers named late",
            "actual []"),
        fault(
            "2.1",
            "ignores the offset",
            () ->
                new HeapEngine() {
                  @Override
                  public void read(Block block, long offset, Buffer target) {
                    super.read(block, 0, target);
                  }
                },
            "read at offset 59",
            "expected 60.0",
            "actual 1.0"),
        fault(
            "2.2",
            "ignores the buffers position",
            () ->
                new HeapEngine() {
                  @Override
                  public void write(Block block, long offset, Buffer source) {
                    super.write(
                        block, offset, source.duplicate().position(0).limit(source.remaining()));
                  }
                },
            "write, float32, array buffer",
            "expected 4.0",
            "actual 1.0"),
        fault(
            "2.2",
            "ignores the byte order",
            () ->
                new HeapEngine() {
                  @Override
                  public void write(Block block, long offset, Buffer source) {
                    super.write(block, offset, source);
                    if (source instanceof IntBuffer ints
                        && ints.isDirect()
                        && ints.order() == ByteOrder.BIG_ENDIAN) {
                      Arrays.setAll(block.bits, i -> Integer.reverseBytes((int) block.bits[i]));
                    }
                  }
                },
            "int32, direct big endian buffer",
            "expected 4, actual 67108864"),
        fault(
            "2.2",
            "needs an array behind the buffer",
            () ->
                new HeapEngine() {
                  @Override
                  public void write(Block block, long offset, Buffer source) {
                    super.write(block, offset, Array.getLength(source.array()) > 0 ? source : null);
                  }
                },
            "read-only array buffer",
            "ReadOnlyBufferException"),
        fault(
            "2.3",
            "loses the end of a large tensor",
            () ->
                new HeapEngine() {
                  @Override
                  public void write(Block block, long offset, Buffer source) {
                    super.write(block, offset, source);
                    Arrays.fill(
                        block.bits, Math.min(1 << 18, block.bits.length), block.bits.length, 0);
                  }
                },
            "shape [601, 503]",
            "first bad index 262144 = [521, 81]"),
        fault(
            "2.4",
            "passes int64 through double",
            () -> storing(DType.INT64, bits -> (long) (double) bits),
            "expected 9007199254740993, actual 9007199254740992"),
        fault(
            "2.4",
            "drops NaN payloads",
            () ->
                storing(
                    DType.FLOAT32, bits -> Float.floatToIntBits(Float.intBitsToFloat((int) bits))),
            "expected NaN (0xffc12345), actual NaN (0x7fc00000)"),
        fault(
            "2.4",
            "flushes subnormals in a copy",
            () -> storing(DType.FLOAT64, bits -> bits == 1 ? 0 : bits),
            "expected 4.9E-324",
            "actual 0.0"),
        fault(
            "2.5",
            "forgets the column major cast",
            () ->
                new HeapEngine() {
                  @Override
                  public Number elementAt(Block block, long... index) {
                    // A column-major library that was given the axes unreversed.
                    int position =
                        Indices.columnMajor((int) Indices.ravel(index, block.shape), block.shape);
                    return super.elementAt(block, Indices.unravel(position, block.shape));
                  }
                },
            "own indexing",
            "shape [2, 3]",
            "first bad index 1 = [0, 1]: expected 2.0",
            "actual 3.0"),
        fault(
            "2.6",
            "lends a copy as its heap array",
            LendingACopy::new,
            "int64",
            "COLUMN_MAJOR in",
            "first bad index 0"),
        fault(
            "2.7",
            "keeps the callers buffer",
            () ->
                new HeapEngine() {
                  private final Map<Block, Buffer> kept = new HashMap<>();

                  @Override
                  public void write(Block block, long offset, Buffer source) {
                    kept.put(block, source.duplicate());
                  }

                  @Override
                  public void read(Block block, long offset, Buffer target) {
                    super.write(block, 0, kept.get(block).duplicate());
                    super.read(block, offset, target);
                  }
                },
            "after the caller changed its",
            "expected 1.0",
            "actual 1000.0"),
        fault(
            "2.7",
            "pools memory that is in use",
            () ->
                new HeapEngine() {
                  private final Map<Shape, Block> pool = new HashMap<>();

                  @Override
                  public Block allocate(DType dtype, Shape shape) {
                    return pool.computeIfAbsent(shape, unused -> super.allocate(dtype, shape));
                  }
                },
            "after another of its size was made"),
        fault(
            "2.8",
            "writes every piece at the start",
            () ->
                new HeapEngine() {
                  @Override
                  public void write(Block block, long offset, Buffer source) {
                    super.write(block, 0, source);
                  }
                },
            "tensorFrom",
            "first bad index 0"),
        fault(
            "2.9",
            "holds int32 as float32",
            () -> storing(DType.INT32, bits -> (int) (float) bits),
            "read-out of int32 as float64",
            "expected 1.6777217E7",
            "actual 1.6777216E7"),
        fault(
            "2.10",
            "takes new memory for zeros",
            MemoryFaults::unzeroed,
            "sum of [3, 0]",
            "expected 0.0"),
        fault(
            "2.11",
            "makes views of the old shape",
            () ->
                new EagerEngine() {
                  @Override
                  public Block reshape(Operand<Block> x, Shape shape) {
                    return super.reshape(x, shape.toColumnMajor());
                  }

                  @Override
                  public Number elementAt(Block block, long... index) {
                    return block.value((int) Indices.ravel(index, block.shape) % block.bits.length);
                  }
                },
            "reshape, case Move[",
            "seed 20260101",
            "own indexing",
            "first bad index"),
        fault(
            "2.13",
            "fills through float32",
            () ->
                new HeapEngine() {
                  @Override
                  public Block constant(DType dtype, Shape shape, Number value) {
                    return filled(dtype, shape, i -> value.floatValue());
                  }
                },
            "constant 0.1, float64",
            "actual 0.10000000149011612"),
        fault(
            "2.14",
            "holds int32 as float32",
            () -> storing(DType.INT32, bits -> (int) (float) bits),
            "range(16777217, 16777220, 2)",
            "expected 16777217, actual 16777216"),
        fault(
            "2.15",
            "fills with zero for minus zero",
            () ->
                new EagerEngine() {
                  @Override
                  public Block constant(DType dtype, Shape shape, Number value) {
                    return super.constant(dtype, shape, value.doubleValue() == 0 ? 0 : value);
                  }
                },
            "against the default",
            "expected -0.0",
            "actual 0.0"),
        fault(
            "2.15",
            "lends a copy as its heap array",
            LendingACopy::new,
            "heapArray, int64, after a write to the array"),
        fault(
            "3.6",
            "holds int64 in 16 bits",
            () -> storing(DType.INT64, bits -> (short) bits),
            "permutation",
            "shape [70000]",
            "first bad index"),
        fault(
            "10.1",
            "reshapes in column-major order",
            () ->
                new HeapEngine() {
                  @Override
                  public Block reshape(Operand<Block> x, Shape shape) {
                    return filled(
                        x.dtype(), shape, i -> x.handle().value(Indices.columnMajor(i, shape)));
                  }
                },
            "transpose of [4, 1, 6] reshaped to [3, 8]",
            "first bad index 1"),
        fault(
            "11.1",
            "holds int64 in 32 bits",
            () -> storing(DType.INT64, bits -> (int) bits),
            "gather",
            "expected IllegalArgumentException, but nothing was thrown"),
        fault(
            "11.5",
            "skips zeros when it writes",
            () ->
                new HeapEngine() {
                  @Override
                  public void write(Block block, long offset, Buffer source) {
                    long[] before = block.bits.clone();
                    super.write(block, offset, source);
                    Arrays.setAll(
                        block.bits,
                        i ->
                            block.dtype.isFloat() && block.bits[i] == 0
                                ? before[i]
                                : block.bits[i]);
                  }
                },
            "oneHot",
            "first bad index 0",
            "expected 0.0"),
        fault(
            "15.1",
            "takes new memory for zeros",
            MemoryFaults::unzeroed,
            "gradient for an unused source",
            "expected 0.0"));
  }

  private static HeapEngine storing(DType affected, LongUnaryOperator change) {
    return new HeapEngine() {
      @Override
      public void write(Block block, long offset, Buffer source) {
        super.write(block, offset, source);
        if (block.dtype == affected) {
          Arrays.setAll(block.bits, i -> change.applyAsLong(block.bits[i]));
        }
      }
    };
  }

  private static HeapEngine unzeroed() {
    return new HeapEngine() {
      @Override
      public Block constant(DType dtype, Shape shape, Number value) {
        return value.doubleValue() == 0 ? allocate(dtype, shape) : null;
      }
    };
  }

  private static final class LendingACopy extends HeapEngine {
    @Override
    public Object heapArray(Block block) {
      return block.dtype == DType.INT64 ? block.bits.clone() : null;
    }
  }

  /** Registered with ServiceLoader, which needs a constructor that works without arguments. */
  public static final class Unconstructible extends HeapProvider {
    private final String name;

    public Unconstructible() {
      throw new IllegalStateException("the library is not loaded");
    }

    Unconstructible(String name) {
      this.name = name;
    }

    @Override
    public String name() {
      return name;
    }
  }
}
