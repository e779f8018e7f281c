package org.isotensor.tck;

import static org.isotensor.tck.Harness.assertCaught;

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
import org.junit.jupiter.api.Test;

/** Engines that get declarations or data wrong, each caught by the rule that it breaks. */
class FaultyMemoryTest {
  @Test
  void hasANameInUpperCase() {
    assertCaught("1.1", new Harness.Provider("Heap", HeapEngine::new), "\"Heap\"", "lower case");
  }

  @Test
  void changesItsCapabilities() {
    AtomicInteger engines = new AtomicInteger();
    assertCaught(
        "1.2",
        () ->
            new HeapEngine() {
              private final int rank = 4 + engines.getAndIncrement() % 2;

              @Override
              public Capabilities capabilities() {
                return Capabilities.of(Set.of(DType.FLOAT32), rank);
              }
            },
        "maxRank: expected 5, actual 4");
  }

  @Test
  void declaresARankThatItLacks() {
    assertCaught(
        "1.3",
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
        "six axes at most");
  }

  @Test
  void closesOtherEnginesMemory() {
    List<HeapEngine.Block> everyones = new ArrayList<>();
    assertCaught(
        "1.4",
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
        "actual 0.0");
  }

  @Test
  void ignoresTheOffset() {
    assertCaught(
        "2.1",
        () ->
            new HeapEngine() {
              @Override
              public void read(Block block, long offset, Buffer target) {
                super.read(block, 0, target);
              }
            },
        "read at offset 59",
        "expected 60.0",
        "actual 1.0");
  }

  @Test
  void ignoresTheBuffersPosition() {
    assertCaught(
        "2.2",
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
        "actual 1.0");
  }

  @Test
  void ignoresTheByteOrder() {
    assertCaught(
        "2.2",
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
        "expected 4, actual 67108864");
  }

  @Test
  void needsAnArrayBehindTheBuffer() {
    assertCaught(
        "2.2",
        () ->
            new HeapEngine() {
              @Override
              public void write(Block block, long offset, Buffer source) {
                super.write(block, offset, Array.getLength(source.array()) > 0 ? source : null);
              }
            },
        "read-only array buffer",
        "ReadOnlyBufferException");
  }

  @Test
  void losesTheEndOfALargeTensor() {
    assertCaught(
        "2.3",
        () ->
            new HeapEngine() {
              @Override
              public void write(Block block, long offset, Buffer source) {
                super.write(block, offset, source);
                Arrays.fill(block.bits, Math.min(1 << 18, block.bits.length), block.bits.length, 0);
              }
            },
        "shape [601, 503]",
        "first bad index 262144 = [521, 81]");
  }

  @Test
  void passesInt64ThroughDouble() {
    assertCaught(
        "2.4",
        () -> storing(DType.INT64, bits -> (long) (double) bits),
        "expected 9007199254740993, actual 9007199254740992");
  }

  @Test
  void dropsNaNPayloads() {
    assertCaught(
        "2.4",
        () ->
            storing(DType.FLOAT32, bits -> Float.floatToIntBits(Float.intBitsToFloat((int) bits))),
        "expected NaN (0xffc12345), actual NaN (0x7fc00000)");
  }

  @Test
  void flushesSubnormalsInACopy() {
    assertCaught(
        "2.4",
        () -> storing(DType.FLOAT64, bits -> bits == 1 ? 0 : bits),
        "expected 4.9E-324",
        "actual 0.0");
  }

  @Test
  void forgetsTheColumnMajorCast() {
    assertCaught(
        "2.5",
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
        "actual 3.0");
  }

  @Test
  void keepsTheCallersBuffer() {
    assertCaught(
        "2.7",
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
        "actual 1000.0");
  }

  @Test
  void poolsMemoryThatIsInUse() {
    assertCaught(
        "2.7",
        () ->
            new HeapEngine() {
              private final Map<Shape, Block> pool = new HashMap<>();

              @Override
              public Block allocate(DType dtype, Shape shape) {
                return pool.computeIfAbsent(shape, unused -> super.allocate(dtype, shape));
              }
            },
        "after another of its size was made");
  }

  @Test
  void makesViewsOfTheOldShape() {
    assertCaught(
        "2.11",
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
        "first bad index");
  }

  @Test
  void fillsThroughFloat32() {
    assertCaught(
        "2.13",
        () ->
            new HeapEngine() {
              @Override
              public Block constant(DType dtype, Shape shape, Number value) {
                return filled(dtype, shape, i -> value.floatValue());
              }
            },
        "constant 0.1, float64",
        "actual 0.10000000149011612");
  }

  @Test
  void fillsWithZeroForMinusZero() {
    assertCaught(
        "2.15",
        () ->
            new EagerEngine() {
              @Override
              public Block constant(DType dtype, Shape shape, Number value) {
                return super.constant(dtype, shape, value.doubleValue() == 0 ? 0 : value);
              }
            },
        "against the default",
        "expected -0.0",
        "actual 0.0");
  }

  @Test
  void lendsACopyAsItsHeapArray() {
    assertCaught(
        "2.15",
        () ->
            new HeapEngine() {
              @Override
              public Object heapArray(Block block) {
                return block.dtype == DType.INT64 ? block.bits.clone() : null;
              }
            },
        "heapArray, int64, after a write to the array");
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
}
