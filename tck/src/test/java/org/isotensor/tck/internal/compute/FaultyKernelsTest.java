package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.Harness.assertCaught;
import static org.isotensor.tck.internal.compute.Cases.INF;

import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.isotensor.tck.HeapEngine;
import org.junit.jupiter.api.Test;

/** Each engine here has one kernel that goes wrong as a real engine does. */
class FaultyKernelsTest {
  /** Helps to override a kernel for float32 alone. */
  private static class Faulty extends HeapEngine {
    Block floats(Operand<Block> x, Shape shape, IntToDoubleFunction value) {
      return x.dtype() == FLOAT32 ? filled(FLOAT32, shape, value) : null;
    }

    /** Reduces axis 1 of {@code [outer, n, inner]}. */
    Block reduced(Operand<Block> x, DType dtype, ToDoubleFunction<double[]> function) {
      Shape shape = Shape.of(x.shape().dim(0), x.shape().dim(2));
      return x.dtype() == FLOAT32
          ? filled(dtype, shape, i -> function.applyAsDouble(lane(x, i)))
          : null;
    }

    /** Gives each element from its lane along axis 1 and its place in it. */
    Block mapped(Operand<Block> x, DType dtype, BiFunction<double[], Integer, Number> function) {
      int n = (int) x.shape().dim(1);
      int inner = (int) x.shape().dim(2);
      return x.dtype() == FLOAT32 && n < 100
          ? filled(
              dtype,
              x.shape(),
              i ->
                  function
                      .apply(lane(x, i / inner / n * inner + i % inner), i / inner % n)
                      .doubleValue())
          : null;
    }

    private static double[] lane(Operand<Block> x, int index) {
      int n = (int) x.shape().dim(1);
      int inner = (int) x.shape().dim(2);
      return IntStream.range(0, n)
          .mapToDouble(j -> x.handle().value((index / inner * n + j) * inner + index % inner))
          .toArray();
    }
  }

  private static Supplier<Faulty> unary(UnaryOp faulty, DoubleUnaryOperator function) {
    return () ->
        new Faulty() {
          @Override
          public Block unary(UnaryOp op, Operand<Block> x) {
            return op == faulty
                ? floats(x, x.shape(), i -> function.applyAsDouble(x.handle().value(i)))
                : null;
          }
        };
  }

  private static Supplier<Faulty> binary(
      BinaryOp faulty, DType dtype, DoubleBinaryOperator function) {
    return () ->
        new Faulty() {
          @Override
          public Block binary(BinaryOp op, Operand<Block> a, Operand<Block> b, Shape result) {
            return op == faulty && a.dtype() == dtype && a.shape().equals(b.shape())
                ? filled(
                    dtype,
                    result,
                    i -> function.applyAsDouble(a.handle().value(i), b.handle().value(i)))
                : null;
          }
        };
  }

  @Test
  void divisionByReciprocal() {
    assertCaught(
        "7.3",
        binary(BinaryOp.DIV, FLOAT32, (a, b) -> a * (float) (1 / b)),
        "div",
        "first bad index");
  }

  @Test
  void int64ThroughDouble() {
    assertCaught(
        "7.3", binary(BinaryOp.ADD, INT64, Double::sum), "add", "int64", "first bad index");
  }

  @Test
  void truncatingFloorDiv() {
    assertCaught(
        "7.4",
        binary(BinaryOp.FLOOR_DIV, INT32, (a, b) -> a / b),
        "floorDiv",
        "expected -4, actual -3");
  }

  @Test
  void floorOfRoundedQuotient() {
    assertCaught(
        "7.5",
        binary(
            BinaryOp.FLOOR_DIV, FLOAT64, (a, b) -> Math.floor(a / b) - (a < 0 && b == INF ? 1 : 0)),
        "expected 9.0",
        "actual 10.0");
  }

  @Test
  void powWithJavasSpecialValues() {
    assertCaught(
        "7.6", binary(BinaryOp.POW, FLOAT64, Math::pow), "pow", "expected 1.0", "actual NaN");
  }

  @Test
  void maximumThatSkipsNan() {
    assertCaught(
        "7.7",
        binary(BinaryOp.MAXIMUM, FLOAT32, (a, b) -> a > b ? a : b),
        "maximum",
        "expected NaN");
  }

  @Test
  void roundingHalvesAway() {
    assertCaught(
        "8.1",
        unary(UnaryOp.ROUND, x -> Math.copySign(Math.floor(Math.abs(x) + 0.5), x)),
        "round",
        "expected 0.0",
        "actual 1.0");
  }

  @Test
  void overflowingSoftplus() {
    assertCaught(
        "8.2",
        unary(UnaryOp.SOFTPLUS, x -> Math.log1p((float) Math.exp(x))),
        "softplus",
        "actual Infinity");
  }

  @Test
  void expThatIsTenUlpOff() {
    assertCaught(
        "8.3",
        unary(UnaryOp.EXP, x -> Math.exp(x) + 10 * Math.ulp((float) Math.exp(x))),
        "exp",
        "within");
  }

  @Test
  void tanhThatCancelsNearZero() {
    assertCaught("8.3", unary(UnaryOp.TANH, x -> 1 - 2 / (Math.exp(2 * x) + 1)), "tanh", "within");
  }

  @Test
  void castOfNanToTheSmallestInteger() {
    class Fault extends Faulty {
      @Override
      public Block cast(Operand<Block> x, DType dtype) {
        IntToDoubleFunction value = x.handle()::value;
        return dtype == INT32 && x.dtype().isFloat()
            ? filled(
                dtype,
                x.shape(),
                i -> Double.isNaN(value.applyAsDouble(i)) ? -INF : value.applyAsDouble(i))
            : null;
      }
    }
    assertCaught("8.5", Fault::new, "cast(int32)", "expected 0, actual -2147483648");
  }

  @Test
  void naiveFloat32Sum() {
    class Fault extends Faulty {
      @Override
      public Block sum(Operand<Block> x) {
        return reduced(
            x, FLOAT32, lane -> Arrays.stream(lane).reduce(0, (a, b) -> (float) (a + b)));
      }
    }
    assertCaught("9.2", Fault::new, "sum", "within");
  }

  @Test
  void maxThatSkipsNan() {
    class Fault extends Faulty {
      @Override
      public Block extreme(Extreme which, Operand<Block> x) {
        return which == Extreme.MAX
            ? reduced(x, FLOAT32, lane -> Arrays.stream(lane).reduce(-INF, (a, b) -> b > a ? b : a))
            : null;
      }
    }
    assertCaught("9.4", Fault::new, "max", "expected NaN", "actual 3.0");
  }

  @Test
  void unstableArgsort() {
    class Fault extends Faulty {
      @Override
      public Block argsort(Operand<Block> x, boolean descending) {
        return descending
            ? null
            : mapped(x, INT64, (lane, place) -> lastOfEqualsFirst(lane).get(place));
      }

      private List<Integer> lastOfEqualsFirst(double[] lane) {
        Comparator<Integer> byValue = Comparator.comparingDouble(i -> lane[i] + 0.0);
        return IntStream.range(0, lane.length)
            .boxed()
            .sorted(byValue.thenComparing(i -> -i))
            .toList();
      }
    }
    assertCaught("9.6", Fault::new, "argsort", "expected 2, actual 3");
  }

  @Test
  void flipThatFlushesSubnormals() {
    class Fault extends Faulty {
      @Override
      public Block flip(Operand<Block> x) {
        return mapped(
            x,
            FLOAT32,
            (lane, place) -> {
              double value = lane[lane.length - 1 - place];
              return Math.abs(value) < Float.MIN_NORMAL ? 0 * value : value;
            });
      }
    }
    assertCaught("10.2", Fault::new, "flip", "E-39", "0.0 (0x");
  }

  @Test
  void scatterThatLosesRepeatedUpdates() {
    class Fault extends Faulty {
      @Override
      public Block scatterAdd(Operand<Block> x, int[] indices, Operand<Block> updates) {
        if (x.shape().size() != x.shape().dim(1)) {
          return null;
        }
        double[] last = new double[(int) x.shape().size()];
        for (int i = 0; i < indices.length; i++) {
          last[indices[i]] = updates.handle().value(i);
        }
        return floats(x, x.shape(), i -> x.handle().value(i) + last[i]);
      }
    }
    assertCaught("11.4", Fault::new, "scatterAdd", "expected 15.0", "actual 14.0");
    assertCaught("14.2", Fault::new, "gradient for operand 0 of takeAlongAxis", "within");
  }

  @Test
  void overflowingSoftmax() {
    class Fault extends Faulty {
      @Override
      public Block softmax(Operand<Block> x) {
        return mapped(
            x,
            FLOAT32,
            (lane, place) -> Math.exp(lane[place]) / Arrays.stream(lane).map(Math::exp).sum());
      }
    }
    assertCaught("12.3", Fault::new, "softmax", "actual NaN");
  }

  @Test
  void flippedConvolutionKernel() {
    class Fault extends Faulty {
      @Override
      public Block conv2d(
          Operand<Block> images, Operand<Block> kernel, Window window, Shape result) {
        int taps = window.width();
        return kernel.shape().size() == taps
                && window.equals(Window.of(1, taps))
                && result.size() == result.dim(3)
            ? floats(
                images,
                result,
                i ->
                    IntStream.range(0, taps)
                        .mapToDouble(
                            j -> images.handle().value(i + j) * kernel.handle().value(taps - 1 - j))
                        .sum())
            : null;
      }
    }
    assertCaught("13.3", Fault::new, "conv2d", "expected 21.0", "actual 12.0");
  }

  @Test
  void maxPoolThatStartsFromTheLowestFiniteNumber() {
    class Fault extends Faulty {
      @Override
      public Block maxPool2d(Operand<Block> images, Window window, Shape result) {
        DoubleStream all =
            IntStream.range(0, (int) images.shape().size()).mapToDouble(images.handle()::value);
        return result.size() == 1
            ? floats(images, result, i -> all.reduce(-Float.MAX_VALUE, Math::max))
            : null;
      }
    }
    assertCaught("13.4", Fault::new, "maxPool2d", "expected -Infinity");
  }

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
      private final Map<Block, Block> untransposed = new IdentityHashMap<>();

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

  @Test
  void overrideThatDiffersFromItsDefault() {
    assertCaught(
        "6.6", unary(UnaryOp.SIGN, x -> x > 0 ? 1 : x < 0 ? -1 : 0), "sign", "against the default");
  }

  @Test
  void subnormalsTakenForTheSmallestNormal() {
    assertCaught(
        "6.8",
        unary(UnaryOp.LOG, x -> Math.log(Math.max(x, Float.MIN_NORMAL))),
        "log",
        "or -Infinity");
  }

  @Test
  void signOfZeroThatSpoilsTheKinkOfAbs() {
    assertCaught(
        "14.4", unary(UnaryOp.SIGN, x -> x < 0 ? -1 : 1), "gradient", "expected 0.0", "actual 1.0");
  }
}
