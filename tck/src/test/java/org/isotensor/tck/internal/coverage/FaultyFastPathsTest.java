package org.isotensor.tck.internal.coverage;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT64;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.isotensor.tck.Harness;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Hooks;
import org.isotensor.tck.internal.Subject;
import org.isotensor.tck.internal.Violation;
import org.junit.jupiter.api.Test;

/** Each engine here has a fast path with a fault of the kind that real engines have. */
class FaultyFastPathsTest {
  private static class Fast extends ArrayEngine {
    Memory filled(DType dtype, Shape shape, IntToDoubleFunction value) {
      Memory result = allocate(dtype, shape);
      IntStream.range(0, result.size()).forEach(i -> result.set(i, value.applyAsDouble(i)));
      return result;
    }

    static boolean negates(UnaryOp op, Operand<Memory> x) {
      return op == UnaryOp.NEG && x.dtype() == FLOAT32;
    }
  }

  @Test
  void workspaceThatThreadsShare() {
    class Fault extends Fast {
      private final CountDownLatch twoInside = new CountDownLatch(2);
      private volatile Memory workspace;

      @Override
      public Memory unary(UnaryOp op, Operand<Memory> x) {
        if (!negates(op, x) || twoInside.getCount() == 0) {
          return null;
        }
        workspace = x.handle();
        twoInside.countDown();
        try {
          // Stands for a long computation, so that the test does not depend on the scheduler.
          return twoInside.await(1, TimeUnit.MINUTES)
              ? filled(FLOAT32, x.shape(), i -> -workspace.get(i))
              : null;
        } catch (InterruptedException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    assertCaught("6.7 unary on threads with different operands", Fault::new, "neg");
  }

  @Test
  void indicesThatAreCachedByShape() {
    class Fault extends Fast {
      private final Map<Shape, int[]> tables = new HashMap<>();

      @Override
      public Memory gather(Operand<Memory> x, int[] indices, Shape result) {
        int[] table = tables.computeIfAbsent(result, unused -> indices.clone());
        System.arraycopy(table, 0, indices, 0, indices.length);
        return null;
      }
    }
    assertCaught("6.3 gather of the same shapes again", Fault::new, "after other calls");
  }

  @Test
  void differenceOfOneTensorIsZero() {
    class Fault extends Fast {
      @Override
      public Memory binary(BinaryOp op, Operand<Memory> a, Operand<Memory> b, Shape result) {
        return op == BinaryOp.SUB && a.handle().equals(b.handle())
            ? allocate(a.dtype(), result)
            : null;
      }
    }
    assertCaught("7.3 binary of one tensor twice, float32", Fault::new, "sub", "expected NaN");
  }

  @Test
  void addingTheScalarZeroChangesNothing() {
    class Fault extends Fast {
      @Override
      public Memory binary(BinaryOp op, Operand<Memory> a, Operand<Memory> b, Shape result) {
        return op == BinaryOp.ADD && b.shape().size() == 1 && b.handle().get(0) == 0
            ? filled(a.dtype(), result, a.handle()::get)
            : null;
      }
    }
    assertCaught("7.3 binary of neutral values, float32", Fault::new, "add", "actual -0.0");
  }

  @Test
  void vectorLoopOfLongRowsThatSkipsNan() {
    class Fault extends Fast {
      @Override
      public Memory extreme(Extreme which, Operand<Memory> x) {
        int n = (int) x.shape().dim(1);
        if (which != Extreme.MAX || n < 4096 || x.shape().dim(2) > 1) {
          return null;
        }
        return filled(
            x.dtype(),
            Shape.of(x.shape().dim(0), 1),
            row ->
                IntStream.range(row * n, row * n + n)
                    .mapToDouble(x.handle()::get)
                    .reduce((a, b) -> b > a ? b : a)
                    .orElseThrow());
      }
    }
    assertCaught("9.4 extreme of special values, float32", Fault::new, "max", "expected NaN");
  }

  @Test
  void unaryThatMisreadsAColumnMajorProduct() {
    class Fault extends Fast {
      private final Map<Memory, Shape> products = new HashMap<>();
      private Shape pending;

      @Override
      public Memory matmul(Operand<Memory> a, Operand<Memory> b, Shape result) {
        pending = result;
        return null;
      }

      @Override
      public Memory allocate(DType dtype, Shape shape) {
        Memory memory = super.allocate(dtype, shape);
        products.put(memory, pending);
        pending = null;
        return memory;
      }

      @Override
      public Memory unary(UnaryOp op, Operand<Memory> x) {
        Shape product = products.get(x.handle());
        if (!negates(op, x) || product == null) {
          return null;
        }
        int n = (int) product.dim(2);
        int rows = x.handle().size() / n;
        return filled(FLOAT32, x.shape(), i -> -x.handle().get(i % rows * n + i / rows));
      }
    }
    assertCaught("6.5 unary of other kernels' results", Fault::new, "neg", "operand 0 from");
  }

  @Test
  void offsetThatLosesItsHighBits() {
    class Fault extends Fast {
      @Override
      public Memory unary(UnaryOp op, Operand<Memory> x) {
        return filled(FLOAT32, x.shape(), i -> -x.handle().get(i & 0xffffff));
      }
    }
    assertCaught("8.1 unary past 2^24 elements", Fault::new, "first bad index 16777216");
  }

  @Test
  void indicesThatPassThroughFloat32() {
    class Fault extends Fast {
      @Override
      public Memory gather(Operand<Memory> x, int[] indices, Shape result) {
        Arrays.setAll(indices, i -> (int) (float) indices[i]);
        return null;
      }

      @Override
      public Memory argExtreme(Extreme which, Operand<Memory> x) {
        Memory all = x.handle();
        int best =
            IntStream.range(0, all.size()).reduce(0, (a, b) -> all.get(b) > all.get(a) ? b : a);
        return filled(INT64, Shape.of(1, 1), i -> (float) best);
      }
    }
    assertCaught("11.2 gather along an axis past 2^24 elements", Fault::new, "first bad index 3");
    assertCaught("9.5 argExtreme along an axis past 2^24 elements", Fault::new, "argmax");
  }

  @Test
  void stridedConvolutionOfOneChannelToOneColumn() {
    class Fault extends Fast {
      @Override
      public Memory conv2d(
          Operand<Memory> images, Operand<Memory> kernel, Window window, Shape result) {
        boolean isAffected =
            images.shape().dim(1) == 1
                && result.dim(1) == 1
                && result.dim(2) > 1
                && result.dim(3) == 1
                && window.equals(Window.of(window.height(), window.width()).stride(1, 2));
        return isAffected ? allocate(images.dtype(), result) : null;
      }
    }
    assertCaught("13.3 conv2d of many small geometries, float32", Fault::new, "first bad index");
  }

  /** Runs just the named check, where {@link Harness} would run all those before it too. */
  private static void assertCaught(String name, Supplier<Fast> faulty, String... wording) {
    Check check =
        Catalogue.all().stream().filter(c -> c.toString().equals(name)).findAny().orElseThrow();
    Subject subject =
        Subject.probe(Harness.provider(faulty), BackendOptions.defaults(), new Hooks() {});

    assertThatThrownBy(() -> subject.run(check))
        .isInstanceOf(Violation.class)
        .hasMessageStartingWith("rule " + check.rule() + ": ")
        .hasMessageContainingAll(wording);
  }
}
