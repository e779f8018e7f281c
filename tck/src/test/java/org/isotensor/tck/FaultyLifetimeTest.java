package org.isotensor.tck;

import static org.isotensor.tck.Harness.assertCaught;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;
import org.junit.jupiter.api.Test;

/**
 * Engines that get variables, lifetimes or threads wrong, each caught by the rule that it breaks.
 */
class FaultyLifetimeTest {
  @Test
  void leaksOnEachAssignment() {
    assertCaught(
        "4.4",
        () ->
            new EagerEngine() {
              @Override
              public Block variable(Operand<Block> value) {
                Block staged = super.variable(value);
                return super.variable(new Operand<>(staged, value.dtype(), value.shape()));
              }
            },
        "assign",
        "live allocations: expected 2, actual 202");
  }

  @Test
  void keepsAViewAsAVariable() {
    assertCaught(
        "4.5",
        () ->
            new EagerEngine() {
              @Override
              public Block variable(Operand<Block> value) {
                return reshape(value, value.shape());
              }
            },
        "createVariable",
        "after its source closed");
  }

  @Test
  void leaks() {
    assertCaught(
        "5.1",
        () ->
            new HeapEngine() {
              @Override
              public void release(Block block) {}
            },
        "leaks",
        "live allocations: expected 0");
  }

  @Test
  void leaksViews() {
    assertCaught(
        "5.1",
        () ->
            new EagerEngine() {
              @Override
              public Block reshape(Operand<Block> x, Shape shape) {
                allocations.incrementAndGet();
                return super.reshape(x, shape);
              }
            },
        "live allocations after close");
  }

  @Test
  void hidesLeaksBehindAConstantCount() {
    assertCaught(
        "5.1",
        () ->
            new HeapEngine() {
              @Override
              public OptionalLong liveAllocations() {
                return OptionalLong.of(0);
              }
            },
        "does not count an open tensor");
  }

  @Test
  void prints() {
    assertCaught(
        "5.2",
        () ->
            new HeapEngine() {
              @Override
              public Block allocate(DType dtype, Shape shape) {
                if (dtype == DType.BOOL) {
                  System.out.println("bool is experimental");
                }
                return super.allocate(dtype, shape);
              }
            },
        "standard output: bool is experimental");
  }

  @Test
  void freesAViewsBase() {
    assertCaught(
        "5.3",
        () ->
            new EagerEngine() {
              @Override
              public void release(Block block) {
                Arrays.fill(block.bits, 0);
                super.release(block);
              }
            },
        "after a view of it was released",
        "expected 1.0",
        "actual 0.0");
  }

  @Test
  void keepsAPoolAfterClose() {
    assertCaught(
        "5.6",
        () ->
            new HeapEngine() {
              @Override
              public void release(Block block) {
                // Kept for reuse, but close forgets to empty the pool.
              }
            },
        "close of the backend",
        "expected at most 0, actual 1");
  }

  @Test
  void sharesAStagingBufferBetweenThreads() {
    assertCaught(
        "5.10",
        () ->
            new HeapEngine() {
              private final AtomicReference<Buffer> staged = new AtomicReference<>();
              private final CountDownLatch writers = new CountDownLatch(2);

              @Override
              public void write(Block block, long offset, Buffer source) {
                staged.set(source);
                if (source.remaining() < block.bits.length) {
                  // Makes the race certain: the first writer goes on only once a second has staged.
                  writers.countDown();
                  while (writers.getCount() > 0) {
                    LockSupport.parkNanos(100_000);
                  }
                }
                super.write(block, offset, staged.get().duplicate());
              }
            },
        "write from 8 threads",
        "first bad index");
  }

  @Test
  void confinesHandlesToTheirThread() {
    assertCaught(
        "5.10",
        () ->
            new HeapEngine() {
              private final ThreadLocal<Set<Block>> own = ThreadLocal.withInitial(HashSet::new);

              @Override
              public Block allocate(DType dtype, Shape shape) {
                Block block = super.allocate(dtype, shape);
                own.get().add(block);
                return block;
              }

              @Override
              public void release(Block block) {
                if (!own.get().remove(block)) {
                  throw new IllegalStateException("not this thread's memory");
                }
                super.release(block);
              }
            },
        "a handle from another thread",
        "not this thread's memory");
  }
}
