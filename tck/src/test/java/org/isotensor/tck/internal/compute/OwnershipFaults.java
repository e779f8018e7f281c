package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.Fault.fault;
import static org.isotensor.tck.WrongKernel.kernel;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.isotensor.tck.Fault;

/** Each engine here computes the right values, and mishandles the memory behind them. */
public final class OwnershipFaults {
  private OwnershipFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "4.7",
            "a write that is lost once a handle has been read",
            WritesOnce::new,
            "assignAdd",
            "first bad index"),
        fault(
            "4.8",
            "a product with one that shares its operand's memory",
            SharedOperand::new,
            "mul",
            "after its operands were overwritten"),
        fault(
            "4.8",
            "a result that is remembered for its operand",
            RememberedResult::new,
            "neg",
            "in memory that was overwritten"),
        fault(
            "6.3",
            "result that shares its operand's memory",
            ResultThatSharesItsOperandsMemory::new,
            "after its result closed",
            "operand 0"),
        fault(
            "6.3",
            "kernel that works in place",
            KernelThatWorksInPlace::new,
            "neg",
            "after the call",
            "operand 0"),
        fault(
            "6.4",
            "leaked intermediate",
            LeakedIntermediate::new,
            "softmax",
            "what is held after the call"),
        fault(
            "6.5",
            "kernel that ignores strides",
            KernelThatIgnoresStrides::new,
            "neg",
            "operands TRANSPOSED",
            "first bad index"),
        fault(
            "6.7",
            "kernel that borrows its operand's memory",
            BorrowedOperand::new,
            "threads",
            "first bad index"),
        fault(
            "15.3",
            "add that works in place",
            addInPlace(),
            "second gradient",
            "expected 2.0",
            "actual 4.0"),
        fault(
            "15.5",
            "neg that leaks an intermediate",
            () ->
                new Faulty() {
                  @Override
                  public Block unary(UnaryOp op, Operand<Block> x) {
                    if (op == UnaryOp.NEG) {
                      allocate(x.dtype(), x.shape());
                    }
                    return null;
                  }
                },
            "a call that fails",
            "what is held"),
        fault(
            "15.9",
            "add that works in place",
            addInPlace(),
            "gradient given upstream",
            "first bad index"),
        fault(
            "15.10",
            "square that works in place",
            kernel(UnaryOp.SQUARE, FLOAT32, c -> c.overwriteX(c.x().square())),
            "through recompute",
            "first bad index"),
        fault("15.6", "leaked intermediate", LeakedIntermediate::new, "step 0", "what is held"),
        fault(
            "15.8",
            "add that works in place",
            addInPlace(),
            "gradient read earlier",
            "expected 1.0",
            "actual 2.0"));
  }

  private static final class ResultThatSharesItsOperandsMemory extends Faulty {
    @Override
    public Block unary(UnaryOp op, Operand<Block> x) {
      IntStream elements = IntStream.range(0, (int) x.shape().size());
      if (op != UnaryOp.ABS || !elements.allMatch(i -> x.handle().value(i) > 0)) {
        return null;
      }
      allocations.incrementAndGet();
      return new Block(x.dtype(), x.shape(), x.handle().bits);
    }
  }

  private static final class KernelThatWorksInPlace extends Faulty {
    @Override
    public Block unary(UnaryOp op, Operand<Block> x) {
      Block result = op == UnaryOp.NEG ? floats(x, x.shape(), i -> -x.handle().value(i)) : null;
      if (result != null) {
        System.arraycopy(result.bits, 0, x.handle().bits, 0, result.bits.length);
      }
      return result;
    }
  }

  private static final class LeakedIntermediate extends Faulty {
    @Override
    public Block softmax(Operand<Block> x) {
      allocate(x.dtype(), x.shape());
      return null;
    }
  }

  private static final class KernelThatIgnoresStrides extends Faulty {
    private final IdentityHashMap<Block, Block> untransposed = new IdentityHashMap<>();

    @Override
    public Block transpose(Operand<Block> x, int[] permutation, Shape result) {
      if (x.dtype() != FLOAT32 || !Arrays.equals(permutation, new int[] {1, 0})) {
        return null;
      }
      int rows = (int) result.dim(0);
      int columns = (int) result.dim(1);
      Block view = floats(x, result, i -> x.handle().value(i % columns * rows + i / columns));
      untransposed.put(view, new Block(x.dtype(), x.shape(), x.handle().bits.clone()));
      return view;
    }

    @Override
    public Block unary(UnaryOp op, Operand<Block> x) {
      Block memory = untransposed.getOrDefault(x.handle(), x.handle());
      return op == UnaryOp.NEG ? floats(x, x.shape(), i -> -memory.value(i)) : null;
    }
  }

  private static Supplier<Engine<?>> addInPlace() {
    return kernel(
        BinaryOp.ADD,
        FLOAT32,
        c -> c.x().shape().equals(c.result()) ? c.overwriteX(c.x().add(c.y())) : null);
  }

  /** Negates in place and then restores the operand, which only another thread can see. */
  private static final class BorrowedOperand extends Faulty {
    @Override
    public Block unary(UnaryOp op, Operand<Block> x) {
      if (op != UnaryOp.NEG || x.dtype() != FLOAT32) {
        return null;
      }
      flipSigns(x.handle().bits);
      Block result = floats(x, x.shape(), x.handle()::value);
      // Makes the race all but certain: other threads arrive while this one waits.
      LockSupport.parkNanos(200_000_000);
      flipSigns(x.handle().bits);
      return result;
    }

    private synchronized void flipSigns(long[] bits) {
      Arrays.setAll(bits, i -> bits[i] ^ 0x80000000L);
    }
  }

  private static class Rewritable extends Faulty {
    @Override
    public boolean canRewrite(Block handle) {
      return true;
    }
  }

  private static final class WritesOnce extends Rewritable {
    private final Set<Block> sealed = ConcurrentHashMap.newKeySet();

    @Override
    public void read(Block block, long offset, Buffer target) {
      sealed.add(block);
      super.read(block, offset, target);
    }

    @Override
    public void write(Block block, long offset, Buffer source) {
      if (!sealed.contains(block)) {
        super.write(block, offset, source);
      }
    }
  }

  /** Its memory outlives every view of it, so that only an update in place can show the sharing. */
  private static final class SharedOperand extends Rewritable {
    @Override
    public Block binary(BinaryOp op, Operand<Block> a, Operand<Block> b, Shape result) {
      if (op != BinaryOp.MUL
          || !IntStream.range(0, b.handle().bits.length).allMatch(i -> b.handle().value(i) == 1)) {
        return null;
      }
      allocations.incrementAndGet();
      return new Block(a.dtype(), result, a.handle().bits);
    }

    @Override
    public void release(Block block) {
      allocations.decrementAndGet();
    }
  }

  private static final class RememberedResult extends Rewritable {
    private final Map<Block, long[]> seen = new ConcurrentHashMap<>();

    @Override
    public Block unary(UnaryOp op, Operand<Block> x) {
      long[] bits = seen.computeIfAbsent(x.handle(), block -> block.bits.clone());
      Block first = new Block(x.dtype(), x.shape(), bits);
      return op == UnaryOp.NEG ? floats(x, x.shape(), i -> -first.value(i)) : null;
    }
  }
}
