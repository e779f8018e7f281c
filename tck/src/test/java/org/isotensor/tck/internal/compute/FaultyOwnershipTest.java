package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.Harness.assertCaught;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.junit.jupiter.api.Test;

/** Each engine here computes the right values, and mishandles the memory behind them. */
class FaultyOwnershipTest {
  @Test
  void resultThatSharesItsOperandsMemory() {
    class Fault extends Faulty {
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
    assertCaught("6.3", Fault::new, "after its result closed", "operand 0");
  }

  @Test
  void kernelThatWorksInPlace() {
    class Fault extends Faulty {
      @Override
      public Block unary(UnaryOp op, Operand<Block> x) {
        Block result = op == UnaryOp.NEG ? floats(x, x.shape(), i -> -x.handle().value(i)) : null;
        if (result != null) {
          System.arraycopy(result.bits, 0, x.handle().bits, 0, result.bits.length);
        }
        return result;
      }
    }
    assertCaught("6.3", Fault::new, "neg", "after the call", "operand 0");
  }

  @Test
  void leakedIntermediate() {
    class Fault extends Faulty {
      @Override
      public Block softmax(Operand<Block> x) {
        allocate(x.dtype(), x.shape());
        return null;
      }
    }
    assertCaught("6.4", Fault::new, "softmax", "what is held after the call");
    assertCaught("15.6", Fault::new, "step 0", "what is held");
  }

  @Test
  void kernelThatIgnoresStrides() {
    class Fault extends Faulty {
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
    assertCaught("6.5", Fault::new, "neg", "operands TRANSPOSED", "first bad index");
  }
}
