package org.isotensor.internal.host;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.Window;
import org.isotensor.internal.parallel.Simd;

/** Digests the results of every float kernel, for {@link SameBitsTest} to compare among JVMs. */
final class KernelDigests {
  static final String PREFIX = "digest of ";

  private static final List<UnaryOperator<Tensor>> FUNCTIONS =
      List.of(
          Tensor::neg,
          Tensor::abs,
          Tensor::sign,
          Tensor::square,
          Tensor::floor,
          Tensor::ceil,
          Tensor::round,
          Tensor::relu,
          Tensor::sqrt,
          Tensor::rsqrt,
          Tensor::exp,
          Tensor::expm1,
          Tensor::log,
          Tensor::log2,
          Tensor::log10,
          Tensor::log1p,
          Tensor::sin,
          Tensor::cos,
          Tensor::tan,
          Tensor::asin,
          Tensor::acos,
          Tensor::atan,
          Tensor::sinh,
          Tensor::cosh,
          Tensor::tanh,
          Tensor::erf,
          Tensor::sigmoid,
          Tensor::softplus,
          Tensor::gelu);
  private static final List<BinaryOperator<Tensor>> ARITHMETIC =
      List.of(Tensor::add, Tensor::sub, Tensor::mul, Tensor::div, Tensor::maximum, Tensor::minimum);
  private static final List<BinaryOperator<Tensor>> COSTLY_PAIRS =
      List.of(Tensor::pow, Tensor::mod, Tensor::floorDiv, Tensor::atan2);
  private static final double[] TRAPS = {
    Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, 0, 1e-40, 3e38, -104, 88.8
  };

  final Backend k;
  private final DType dtype;
  private final Random random = new Random(1);
  private final Map<String, Long> digests = new TreeMap<>();

  private KernelDigests(Backend k, DType dtype) {
    this.k = k;
    this.dtype = dtype;
  }

  /** Takes a number of repeats, so that the last runs in compiled code. Prints each new digest. */
  public static void main(String[] args) {
    if (Simd.IS_USABLE != Boolean.getBoolean("vectors")) {
      throw new AssertionError("the use of the Vector API is " + Simd.IS_USABLE);
    }
    Set<String> lines = new TreeSet<>();
    for (int repeat = Integer.parseInt(args[0]); repeat > 0; repeat--) {
      lines.addAll(all(1, /* inHeap= */ true));
      lines.addAll(all(3, /* inHeap= */ repeat % 2 == 0));
    }
    lines.forEach(System.out::println);
  }

  static List<String> all(int threads, boolean inHeap) {
    List<String> lines = new ArrayList<>();
    BackendOptions options = BackendOptions.defaults().withThreads(threads);
    try (Backend k = TestEngine.open(options, unused -> new TestEngine(inHeap))) {
      for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
        try (Scope unused = k.scope()) {
          KernelDigests kernels = new KernelDigests(k, dtype);
          kernels.elementwise();
          kernels.alongAxes();
          kernels.products();
          kernels.windows();
          ActivationDigests.note(kernels);
          NormalizationDigests.note(kernels);
          AttentionDigests.note(kernels);
          ConvolutionDigests.note(kernels);
          PoolingDigests.note(kernels);
          StatisticsDigests.note(kernels);
          if (dtype == DType.FLOAT32) {
            NarrowDigests.note(kernels);
          }
          kernels.digests.forEach(
              (name, hash) -> lines.add(PREFIX + dtype + " " + name + ": " + hash));
        }
      }
    }
    return lines;
  }

  private void elementwise() {
    Tensor x = withTraps(31, 131);
    Tensor y = withTraps(31, 131);
    for (int i = 0; i < FUNCTIONS.size(); i++) {
      UnaryOperator<Tensor> function = FUNCTIONS.get(i);
      note("function " + i, () -> function.apply(x));
    }
    COSTLY_PAIRS.forEach(pair -> note("costly pairs", () -> pair.apply(x, y)));
    for (Tensor other : List.of(y, spread(131), spread(31, 1), spread(1))) {
      for (BinaryOperator<Tensor> pair : ARITHMETIC) {
        note(
            "arithmetic with " + other.shape(),
            () -> pair.apply(x, other).add(pair.apply(other, x)));
      }
    }
    note("where", () -> x.lt(y).where(x, y));
    note("cast", () -> x.cast(DType.FLOAT32).cast(DType.INT32));
    Tensor shared = withTraps(70_001);
    note("exponentials", () -> shared.exp().add(shared.tanh()).add(shared.sigmoid()));
    note("erf", () -> shared.erf().erf().erf());
  }

  private void alongAxes() {
    for (String dims :
        List.of(
            "1x70001x1",
            "9x1025x1",
            "70x64x1",
            "60x37x1",
            "300x9x1",
            "100x9x1",
            "40x100x1",
            "2x300x70",
            "1x3x2100")) {
      long[] shape = Fixtures.shape(dims).toLongArray();
      Tensor x = spread(shape);
      note("sum " + dims, () -> x.sum(1));
      note("extremes " + dims, () -> x.max(1).sub(x.min(1)));
      note("softmax " + dims, () -> x.softmax(1));
      note("logSoftmax " + dims, () -> x.logSoftmax(1));
    }
    Tensor traps = withTraps(200, 40);
    Tensor zeros = spread(200, 40).add(25).mul(0);
    for (Tensor x : List.of(traps, zeros, zeros.neg(), spread(200, 40))) {
      for (int i = 0; i < 2; i++) {
        int axis = i;
        note("special sums", () -> x.sum(axis));
        note("special maxima", () -> x.max(axis));
        note("special minima", () -> x.min(axis));
        note("special softmax", () -> x.softmax(axis));
        note("cumsum", () -> x.cumsum(axis));
        note("layerNorm", () -> x.layerNorm(axis, 1e-5));
        note("topK", () -> x.topK(5, axis).indices());
        note("argmax", () -> x.argmax(axis));
      }
    }
    Tensor rows = k.range(0, 200, 1, DType.INT32).mod(7);
    note("scatterAdd", () -> zeros.scatterAdd(rows, spread(200, 40), 0));
    note("transpose", () -> spread(131, 301).transpose().reshape(-1));
  }

  private void products() {
    for (String dims : List.of("1x300x70", "70x300x1", "5x7x3", "130x600x150")) {
      long[] mkn = Fixtures.shape(dims).toLongArray();
      Tensor a = spread(mkn[0], mkn[1]);
      Tensor b = spread(mkn[1], mkn[2]);
      Tensor flippedA = a.reshape(mkn[1], mkn[0]);
      Tensor flippedB = b.reshape(mkn[2], mkn[1]);
      note("matmul " + dims, () -> a.matmul(b));
      note("matmul, left transposed " + dims, () -> flippedA.transpose().matmul(b));
      note("matmul, right transposed " + dims, () -> a.matmul(flippedB.transpose()));
    }
    note("batched matmul", () -> spread(3, 2, 9, 40).matmul(spread(3, 1, 40, 33)));
  }

  private void windows() {
    Tensor images = spread(2, 3, 17, 19);
    Window window = Window.of(3, 3).padding(1);
    note("conv2d", () -> images.conv2d(spread(4, 3, 3, 3), window));
    note("pooling", () -> images.maxPool2d(window).add(images.avgPool2d(window)));
  }

  /** Returns values of many magnitudes, whose sums round differently in any other order. */
  Tensor spread(long... dims) {
    return k.tensor(values(dims), Shape.of(dims)).cast(dtype);
  }

  Tensor withTraps(long... dims) {
    double[] values = values(dims);
    for (int i = 0; i < values.length; i += 1 + random.nextInt(100)) {
      values[i] = TRAPS[random.nextInt(TRAPS.length)];
    }
    return k.tensor(values, Shape.of(dims)).cast(dtype);
  }

  private double[] values(long... dims) {
    double[] values = new double[(int) Shape.of(dims).size()];
    Arrays.setAll(values, i -> (random.nextDouble() - 0.5) * (1 << random.nextInt(7)));
    return values;
  }

  /** Notes the result of a function, and its gradient for each operand. */
  void noteWithGradients(String name, Function<List<Tensor>, Tensor> function, Tensor... operands) {
    try (Scope unused = k.scope();
        Tape tape = k.tape()) {
      List<Tensor> inputs = List.of(operands);
      inputs.forEach(tape::watch);
      Tensor result = function.apply(inputs);
      note(name, () -> result);
      Tensor upstream = spread(result.shape().toLongArray());
      tape.gradients(List.of(result), inputs, List.of(upstream))
          .forEach(gradient -> note(name + ", gradients", () -> gradient));
    }
  }

  void note(String name, Supplier<Tensor> kernel) {
    try (Scope unused = k.scope()) {
      long hash = digests.getOrDefault(name, 0L);
      for (double value : kernel.get().cast(DType.FLOAT64).toDoubleArray()) {
        // These bits are the same for every NaN.
        hash = Long.rotateLeft(hash, 29) * 0x9E3779B97F4A7C15L + Double.doubleToLongBits(value);
      }
      digests.put(name, hash);
    }
  }
}
