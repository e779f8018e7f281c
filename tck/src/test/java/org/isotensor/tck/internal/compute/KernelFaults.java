package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.Fault.fault;
import static org.isotensor.tck.WrongKernel.kernel;
import static org.isotensor.tck.internal.compute.Cases.INF;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Matrices;
import org.isotensor.spi.Operand;
import org.isotensor.tck.Fault;

/** Each engine here has one reduction, movement or network kernel that goes wrong. */
public final class KernelFaults {
  private KernelFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "9.1",
            "a sum that takes each lane to be contiguous",
            kernel(
                "sum",
                FLOAT32,
                c -> c.x().reshape(c.x().shape().dim(0), c.x().shape().dim(2), -1).sum(2)),
            "sum",
            "first bad index"),
        fault("9.2", "naive float32 sum", NaiveFloat32Sum::new, "sum", "within"),
        fault(
            "9.3",
            "an integer sum in 32 bits",
            kernel("sum", INT64, c -> c.x().sum(1).cast(INT32).cast(INT64)),
            "sum",
            "first bad index"),
        fault(
            "9.4", "max that skips NaN", MaxThatSkipsNan::new, "max", "expected NaN", "actual 3.0"),
        fault(
            "9.5",
            "argmax that takes the last of equals",
            kernel(
                "argExtreme",
                FLOAT32,
                c ->
                    c.argument(Extreme.class) == Extreme.MAX
                        ? c.x().flip(1).argmax(1).rsub(c.x().shape().dim(1) - 1)
                        : null),
            "argmax",
            "first bad index"),
        fault("9.6", "unstable argsort", UnstableArgsort::new, "argsort", "expected 2, actual 3"),
        fault(
            "9.7",
            "an exclusive cumsum",
            kernel("cumsum", FLOAT32, c -> c.x().cumsum(1).sub(c.x())),
            "cumsum",
            "first bad index 0"),
        fault(
            "9.8",
            "a sum that saturates",
            kernel("sum", FLOAT32, c -> c.x().sum(1).clip(-Float.MAX_VALUE, Float.MAX_VALUE)),
            "sum of",
            "or a result that is not finite"),
        fault(
            "10.2",
            "flip that flushes subnormals",
            FlipThatFlushesSubnormals::new,
            "flip",
            "E-39",
            "0.0 (0x"),
        fault(
            "10.3",
            "broadcast that repeats the flat elements",
            kernel("broadcast", FLOAT32, c -> c.cycled(c.x())),
            "first bad index"),
        fault(
            "10.4", "slice that ignores the step", sliceWithoutStep(), "slice", "first bad index"),
        fault(
            "10.5",
            "concat of whole parts",
            kernel(
                "concat",
                FLOAT32,
                c ->
                    c.operands().stream()
                        .map(x -> x.reshape(-1))
                        .reduce((a, b) -> a.concat(0, b))
                        .orElseThrow()
                        .reshape(c.result())),
            "concat",
            "first bad index"),
        fault(
            "10.6",
            "concat through float64",
            kernel(
                "concat",
                INT64,
                c ->
                    c.operands().stream()
                        .reduce((a, b) -> a.concat(1, b))
                        .orElseThrow()
                        .cast(FLOAT64)
                        .cast(INT64)),
            "pad",
            "int64",
            "first bad index"),
        fault("10.7", "slice that ignores the step", sliceWithoutStep(), "diag", "first bad index"),
        fault(
            "11.2",
            "gather in the order of the indices' values",
            sortedGather(),
            "gather",
            "first bad index"),
        fault(
            "11.3",
            "gather in the order of the indices' values",
            sortedGather(),
            "takeAlongAxis",
            "first bad index"),
        fault(
            "11.4",
            "scatter that loses repeated updates",
            ScatterThatLosesRepeatedUpdates::new,
            "scatterAdd",
            "expected 15.0",
            "actual 14.0"),
        fault(
            "12.1",
            "matmul with the first matrix of a batch",
            kernel("matmul", FLOAT32, c -> c.x().matmul(c.y().slice(0, 0, 1))),
            "matmul",
            "first bad index"),
        fault(
            "12.2",
            "matmul with factors of lower precision",
            kernel("matmul", FLOAT64, c -> c.x().cast(FLOAT32).cast(FLOAT64).matmul(c.y())),
            "matmul",
            "float64",
            "within"),
        fault(
            "12.8",
            "linear that forgets its bias",
            kernel("linear", FLOAT32, c -> c.x().linear(c.y())),
            "linear",
            "within"),
        fault("12.3", "overflowing softmax", OverflowingSoftmax::new, "softmax", "actual NaN"),
        fault(
            "12.4",
            "the logarithm of softmax",
            kernel("logSoftmax", FLOAT32, c -> c.x().softmax(1).log()),
            "logSoftmax",
            "actual -Infinity"),
        fault(
            "12.5",
            "a finite number for a mask",
            kernel("softmax", FLOAT32, c -> c.x().maximum(-1e9).softmax(1)),
            "softmax",
            "expected NaN"),
        fault(
            "13.2",
            "im2col of column-major images",
            kernel(
                "im2col",
                FLOAT32,
                c ->
                    c.x()
                        .transpose(0, 1, 3, 2)
                        .reshape(c.x().shape())
                        .im2col(c.argument(Window.class))),
            "im2col",
            "first bad index"),
        fault(
            "13.3",
            "flipped convolution kernel",
            FlippedConvolutionKernel::new,
            "conv2d",
            "expected 21.0",
            "actual 12.0"),
        fault(
            "13.4",
            "max pool that starts from the lowest finite number",
            MaxPoolThatStartsFromTheLowestFiniteNumber::new,
            "maxPool2d",
            "expected -Infinity"),
        fault(
            "13.5",
            "avgPool2d that takes the window to be square",
            kernel(
                "avgPool2d",
                FLOAT32,
                c -> {
                  Window window = c.argument(Window.class);
                  return c.x().avgPool2d(window).mul(window.height()).div(window.width());
                }),
            "avgPool2d",
            "within"),
        fault(
            "10.8",
            "stridedMatmul that takes the matrices to follow each other",
            StridedMatmulThatIgnoresTheBatchStride::new,
            "matmul(",
            "within"),
        fault(
            "14.2",
            "scatter that loses repeated updates",
            ScatterThatLosesRepeatedUpdates::new,
            "gradient for operand 0 of takeAlongAxis",
            "within"),
        fault(
            "14.2",
            "transposedMatmul that forgets to transpose",
            TransposedMatmulThatForgetsToTranspose::new,
            "gradient for operand",
            "within"));
  }

  private static final class NaiveFloat32Sum extends Faulty {
    @Override
    public Block sum(Operand<Block> x) {
      return reduced(x, FLOAT32, lane -> Arrays.stream(lane).reduce(0, (a, b) -> (float) (a + b)));
    }
  }

  private static final class MaxThatSkipsNan extends Faulty {
    @Override
    public Block extreme(Extreme which, Operand<Block> x) {
      return which == Extreme.MAX
          ? reduced(x, FLOAT32, lane -> Arrays.stream(lane).reduce(-INF, (a, b) -> b > a ? b : a))
          : null;
    }
  }

  private static final class UnstableArgsort extends Faulty {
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

  private static final class FlipThatFlushesSubnormals extends Faulty {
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

  private static final class ScatterThatLosesRepeatedUpdates extends Faulty {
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

  private static final class TransposedMatmulThatForgetsToTranspose extends Faulty {
    @Override
    public Block transposedMatmul(Operand<Block> a, Operand<Block> b, boolean left, Shape result) {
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

  private static final class StridedMatmulThatIgnoresTheBatchStride extends Faulty {
    @Override
    public Block stridedMatmul(
        Operand<Block> a, Matrices inA, Operand<Block> b, Matrices inB, Shape result) {
      long m = result.dim(1);
      long n = result.dim(2);
      return floats(
          a,
          result,
          i ->
              IntStream.range(0, (int) inA.shape().dim(2))
                  .mapToDouble(
                      p -> at(a, inA, i / n / m, i / n % m, p) * at(b, inB, i / n / m, p, i % n))
                  .sum());
    }

    private static double at(Operand<Block> x, Matrices in, long matrix, long row, long column) {
      long stride = Math.min(in.batchStride(), in.shape().dim(1) * in.shape().dim(2));
      long within = in.columnMajor() ? row + column * in.pitch() : row * in.pitch() + column;
      return x.handle().value((int) (in.offset() + matrix * stride + within));
    }
  }

  private static final class OverflowingSoftmax extends Faulty {
    @Override
    public Block softmax(Operand<Block> x) {
      return mapped(
          x,
          FLOAT32,
          (lane, place) -> Math.exp(lane[place]) / Arrays.stream(lane).map(Math::exp).sum());
    }
  }

  private static final class FlippedConvolutionKernel extends Faulty {
    @Override
    public Block conv2d(Operand<Block> images, Operand<Block> kernel, Window window, Shape result) {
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

  private static final class MaxPoolThatStartsFromTheLowestFiniteNumber extends Faulty {
    @Override
    public Block maxPool2d(Operand<Block> images, Window window, Shape result) {
      DoubleStream all =
          IntStream.range(0, (int) images.shape().size()).mapToDouble(images.handle()::value);
      return result.size() == 1
          ? floats(images, result, i -> all.reduce(-Float.MAX_VALUE, Math::max))
          : null;
    }
  }

  private static Supplier<Engine<?>> sliceWithoutStep() {
    return kernel(
        "slice",
        FLOAT32,
        c -> c.x().slice(1, c.argument(Long.class), c.argument(Long.class) + c.result().dim(1)));
  }

  private static Supplier<Engine<?>> sortedGather() {
    return kernel(
        "gather",
        FLOAT32,
        c -> {
          int[] sorted = Arrays.stream(c.argument(int[].class)).sorted().toArray();
          return c.x().gather(c.x().backend().tensor(sorted, Shape.of(sorted.length)), 1);
        });
  }
}
