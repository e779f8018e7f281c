package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.Harness.assertCaught;
import static org.isotensor.tck.internal.compute.Cases.INF;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Operand;
import org.junit.jupiter.api.Test;

/** Each engine here has one reduction, movement or network kernel that goes wrong. */
class FaultyKernelsTest {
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
  void transposedMatmulThatForgetsToTranspose() {
    class Fault extends Faulty {
      @Override
      public Block transposedMatmul(
          Operand<Block> a, Operand<Block> b, boolean left, Shape result) {
        int k = (int) a.shape().dim(left ? 1 : 2);
        int n = (int) result.dim(2);
        return result.dim(0) > 1
            ? null
            : floats(
                a,
                result,
                i ->
                    IntStream.range(0, k)
                        .mapToDouble(
                            j -> a.handle().value(i / n * k + j) * b.handle().value(j * n + i % n))
                        .sum());
      }
    }
    assertCaught("14.2", Fault::new, "gradient for operand", "within");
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
}
