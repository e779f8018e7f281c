package org.isotensor.tck;

import static org.isotensor.tck.Fault.fault;

import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;

/**
 * Engines that get variables, lifetimes or threads wrong, each caught by the rule that it breaks.
 */
final class LifetimeFaults {
  private LifetimeFaults() {}

  static List<Fault> all() {
    return List.of(
        fault(
            "4.1",
            "forgets to fill a variable's memory",
            () ->
                new HeapEngine() {
                  @Override
                  public Block variable(Operand<Block> value) {
                    return allocate(value.dtype(), value.shape());
                  }
                },
            "createVariable",
            "first bad index 0"),
        fault(
            "4.2",
            "assigns in place",
            AssigningInPlace::new,
            "taken before assign",
            "expected 1.0",
            "actual 100.0"),
        fault(
            "4.3",
            "keeps a view as a variable",
            ViewAsVariable::new,
            "after the scope closed",
            "expected 1.0"),
        fault(
            "4.4",
            "leaks a staged copy of each variable",
            StagingVariables::new,
            "assign",
            "live allocations: expected 2, actual 202"),
        fault(
            "4.5",
            "keeps a view as a variable",
            ViewAsVariable::new,
            "createVariable",
            "after its source closed"),
        fault(
            "4.6",
            "assigns in place",
            AssigningInPlace::new,
            "while other threads assign",
            "first bad index"),
        fault(
            "5.1",
            "leaks",
            () ->
                new HeapEngine() {
                  @Override
                  public void release(Block block) {}
                },
            "leaks",
            "live allocations: expected 0"),
        fault(
            "5.1",
            "leaks views",
            () ->
                new EagerEngine() {
                  @Override
                  public Block reshape(Operand<Block> x, Shape shape) {
                    allocations.incrementAndGet();
                    return super.reshape(x, shape);
                  }
                },
            "live allocations after close"),
        fault(
            "5.1",
            "hides leaks behind a constant count",
            () ->
                new HeapEngine() {
                  @Override
                  public OptionalLong liveAllocations() {
                    return OptionalLong.of(0);
                  }
                },
            "does not count an open tensor"),
        fault(
            "5.2",
            "prints",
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
            "standard output: bool is experimental"),
        fault(
            "5.3",
            "frees a view's base",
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
            "actual 0.0"),
        fault(
            "5.4",
            "frees memory as a stack",
            () ->
                new HeapEngine() {
                  private final List<Block> stack = new ArrayList<>();

                  @Override
                  public synchronized Block allocate(DType dtype, Shape shape) {
                    Block block = super.allocate(dtype, shape);
                    stack.add(block);
                    return block;
                  }

                  @Override
                  public synchronized void release(Block block) {
                    while (stack.contains(block)) {
                      super.release(stack.remove(stack.size() - 1));
                    }
                  }
                },
            "keep, past the outermost scope",
            "expected 1.0"),
        fault(
            "5.6",
            "keeps a pool after close",
            () ->
                new HeapEngine() {
                  @Override
                  public void release(Block block) {
                    // Kept for reuse, but close forgets to empty the pool.
                  }
                },
            "close of the backend",
            "expected at most 0, actual 1"),
        fault(
            "5.7",
            "frees only on the thread that opened it",
            () ->
                new HeapEngine() {
                  private final Thread opener = Thread.currentThread();

                  @Override
                  public void release(Block block) {
                    if (Thread.currentThread().equals(opener)) {
                      super.release(block);
                    }
                  }
                },
            "after garbage collection",
            "live allocations: expected 0, actual 20"),
        fault(
            "5.8",
            "leaks a staged copy of each variable",
            StagingVariables::new,
            "createVariable, at the limit",
            "live allocations: expected 1, actual 2"),
        fault(
            "5.9",
            "frees only what was written",
            () ->
                new HeapEngine() {
                  private final Set<Block> written = new HashSet<>();

                  @Override
                  public void write(Block block, long offset, Buffer source) {
                    written.add(block);
                    super.write(block, offset, source);
                  }

                  @Override
                  public void release(Block block) {
                    if (written.remove(block)) {
                      super.release(block);
                    }
                  }
                },
            "tensorFrom of 0 elements",
            "live allocations: expected 0, actual 1"),
        fault(
            "5.10",
            "shares a staging buffer between threads",
            () ->
                new HeapEngine() {
                  private final AtomicReference<Buffer> staged = new AtomicReference<>();
                  private final CountDownLatch writers = new CountDownLatch(2);

                  @Override
                  public void write(Block block, long offset, Buffer source) {
                    staged.set(source);
                    if (source.remaining() < block.bits.length) {
                      // Makes the race certain: the first writer goes on only once a second has
                      // staged.
                      writers.countDown();
                      while (writers.getCount() > 0) {
                        LockSupport.parkNanos(100_000);
                      }
                    }
                    super.write(block, offset, staged.get().duplicate());
                  }
                },
            "write from 8 threads",
            "first bad index"),
        fault(
            "5.10",
            "confines handles to their thread",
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
            "not this thread's memory"),
        fault(
            "5.11",
            "closes only on the thread that opened it",
            () ->
                new HeapEngine() {
                  private final Thread opener = Thread.currentThread();

                  @Override
                  public void close() {
                    if (!Thread.currentThread().equals(opener)) {
                      throw new UnsupportedOperationException("not this thread's context");
                    }
                  }
                },
            "while another thread closes the backend",
            "not this thread's context"),
        fault(
            "15.7",
            "keeps memory for each thread",
            ThreadLocalMemory::new,
            "gradient accumulated by all threads",
            "first bad index"));
  }

  private static final class StagingVariables extends EagerEngine {
    @Override
    public Block variable(Operand<Block> value) {
      Block staged = super.variable(value);
      return super.variable(new Operand<>(staged, value.dtype(), value.shape()));
    }
  }

  private static final class ViewAsVariable extends EagerEngine {
    @Override
    public Block variable(Operand<Block> value) {
      return reshape(value, value.shape());
    }
  }

  /** Every value of a variable is a view of the same memory. */
  private static final class AssigningInPlace extends EagerEngine {
    private final Map<Shape, Block> slots = new ConcurrentHashMap<>();

    @Override
    public Block variable(Operand<Block> value) {
      Block slot =
          slots.computeIfAbsent(
              value.shape(),
              shape -> new Block(value.dtype(), shape, new long[(int) shape.size()]));
      for (int i = 0; i < slot.bits.length; i++) {
        slot.bits[i] = value.handle().bits[i];
        if (i == 0) {
          // Makes the race all but certain: other threads read while this one waits.
          LockSupport.parkNanos(1_000_000);
        }
      }
      return reshape(new Operand<>(slot, slot.dtype, slot.shape), slot.shape);
    }
  }

  /** To other threads than its own, a handle seems to hold zeros. */
  private static final class ThreadLocalMemory extends HeapEngine {
    private final Map<Block, Thread> owners = new ConcurrentHashMap<>();

    @Override
    public Block allocate(DType dtype, Shape shape) {
      Block block = super.allocate(dtype, shape);
      owners.put(block, Thread.currentThread());
      return block;
    }

    @Override
    public void read(Block block, long offset, Buffer target) {
      boolean own = Thread.currentThread().equals(owners.get(block));
      super.read(
          own ? block : new Block(block.dtype, block.shape, new long[block.bits.length]),
          offset,
          target);
    }
  }
}
