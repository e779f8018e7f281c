package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT8;
import static org.isotensor.tck.internal.Samples.NARROW_FLOATS;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.ProductOps.LINEAR;
import static org.isotensor.tck.internal.compute.ProductOps.LINEAR_WITH_BIAS;
import static org.isotensor.tck.internal.compute.ProductOps.MATMUL;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.QuantizedWeights;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Matmul;
import org.isotensor.tck.internal.compute.reference.Widened;

/** Rules 27.4 and 27.5: products of float32 and 16-bit operands, and with quantized weights. */
public final class NarrowProductCases {
  /** Rows, inputs and outputs on both sides of each change of route for narrow weights. */
  public static final List<int[]> SIZES =
      List.of(
          Dims.of(1, 7, 3),
          // A few rows read the weights in place if the inputs are a multiple of 8, and else a
          // padded copy.
          Dims.of(1, 264, 475),
          Dims.of(2, 531, 37),
          Dims.of(5, 72, 70),
          // They take 2,048 inputs at a time.
          Dims.of(1, 2056, 37),
          Dims.of(3, 2051, 33),
          // Many rows share tiles of widened weights.
          Dims.of(40, 263, 37));

  /** Enough weights for an engine's {@code narrowLinear} to take them in several uneven pieces. */
  private static final List<int[]> LARGE =
      List.of(Dims.of(1, 260, 1030), Dims.of(4, 512, 513), Dims.of(5, 512, 512));

  /** Takes x, the values, the scales, and a bias or none. */
  private static final Op QUANTIZED =
      new Op(
              "linear",
              " of quantized weights",
              NarrowProductCases::linear,
              NarrowProductCases::dequantized)
          .unwidened();

  private NarrowProductCases() {}

  static Stream<Family> families() {
    List<DType> floats = List.of(FLOAT32, FLOAT16, BFLOAT16);
    return Stream.of(
        Family.large(
            "27.4", "float32 and narrow operands", NARROW_FLOATS, NarrowProductCases::mixed),
        Family.large(
            "27.4", "every value as a weight", NARROW_FLOATS, NarrowProductCases::everyWeight),
        Family.large(
            "27.4", "each route of narrow weights", NARROW_FLOATS, NarrowProductCases::routes),
        Family.large("27.5", "linear", floats, NarrowProductCases::quantized).needs(INT8),
        Family.large(
                "27.5",
                "each route of quantized weights",
                List.of(FLOAT32),
                NarrowProductCases::quantizedRoutes)
            .needs(INT8),
        Family.large("27.5", "quantize", floats, NarrowProductCases::quantize).needs(INT8));
  }

  /**
   * Calls {@code linear} with x, the values and scales of quantized weights, and a bias or none.
   */
  public static Tensor linear(List<Tensor> t) {
    QuantizedWeights weights = new QuantizedWeights(t.get(1), t.get(2));
    return t.size() > 3 ? t.get(0).linear(weights, t.get(3)) : t.get(0).linear(weights);
  }

  private static Dense floats(Cases c, int... dims) {
    return Dense.random(FLOAT32, dims, c.random());
  }

  private static Dense bytes(Cases c, int... dims) {
    return Dense.ofIntegers(INT8, dims, i -> c.random().nextInt());
  }

  private static void mixed(Cases c) {
    c.add(MATMUL, floats(c, 2, 3, 5), c.values(5, 4));
    c.add(MATMUL, c.values(3, 5), floats(c, 2, 5, 4));
    c.add(MATMUL, c.values(5), floats(c, 5));
    c.add(MATMUL, floats(c, 2, 0), c.values(0, 3));
    c.add(
        MATMUL.ofViews(ViewOf.ALL, ViewOf.ALL.swapped().withoutFirst(1)),
        floats(c, 2, 9),
        c.values(7, 9));
    c.add(LINEAR, c.values(3, 5), floats(c, 4, 5));
    c.add(LINEAR, floats(c, 3, 21), c.sprinkled(c.values(20, 21), 57, NAN, INF, -INF));
    c.add(LINEAR_WITH_BIAS, floats(c, 2, 3, 5), c.values(4, 5), c.values(4));
    c.add(LINEAR_WITH_BIAS, floats(c, 5), c.values(4, 5), floats(c, 4));
    Gradients.addAll(c, LINEAR_WITH_BIAS, floats(c, 3, 5), c.values(4, 5), c.values(4));
    Gradients.addAll(c, MATMUL, c.values(3, 5), floats(c, 5, 2));
  }

  private static void everyWeight(Cases c) {
    Dense values = c.everyValue();
    c.add(LINEAR, Dense.filled(FLOAT32, 1, 1), values.reshape(values.size(), 1));
  }

  private static void routes(Cases c) {
    for (int[] size : SIZES) {
      Dense x = floats(c, size[0], size[1]);
      c.add(LINEAR, x, c.values(size[2], size[1]));
      c.add(MATMUL, x, c.values(size[1], size[2]));
    }
    for (int[] size : LARGE) {
      Dense weights = c.sprinkled(c.values(size[2], size[1]), 40_009, NAN, INF, -INF);
      c.add(LINEAR, floats(c, size[0], size[1]), weights);
    }
  }

  private static void quantized(Cases c) {
    for (int[] input : List.of(Dims.of(21), Dims.of(2, 3, 21), Dims.of(0, 21))) {
      c.add(QUANTIZED, c.values(input), bytes(c, 13, 21), floats(c, 13));
      c.add(QUANTIZED, c.values(input), bytes(c, 13, 21), c.values(13), c.values(13));
    }
    Gradients.addAll(c, QUANTIZED, c.values(2, 5), bytes(c, 3, 5), c.values(3), c.values(3));
    c.refused(QUANTIZED, c.values(2, 4), bytes(c, 3, 5), floats(c, 3));
    c.refused(QUANTIZED, c.values(2, 5), bytes(c, 3, 5), floats(c, 3), c.values(1));
  }

  private static void quantizedRoutes(Cases c) {
    for (int[] size : Stream.concat(SIZES.stream(), LARGE.stream()).toList()) {
      c.add(QUANTIZED, c.values(size[0], size[1]), bytes(c, size[2], size[1]), c.values(size[2]));
    }
  }

  /** A product of a byte and a float32 is exact in float64. */
  private static Expected dequantized(List<Dense> operands) {
    Dense values = operands.get(1);
    Dense scales = operands.get(2);
    int in = values.dim(1);
    Dense weights =
        Dense.ofReals(FLOAT64, values.dims(), i -> values.real(i) * scales.real(i / in));
    Dense bias = operands.size() > 3 ? operands.get(3) : Dense.filled(FLOAT64, 0, scales.dims());
    return Widened.apply(x -> Matmul.linear(x.get(0), weights, bias), operands.subList(0, 1));
  }

  private static void quantize(Cases c) {
    Op values = part(QuantizedWeights::values, NarrowProductCases::valuesOf);
    Op scales = part(QuantizedWeights::scales, NarrowProductCases::scalesOf);
    Dense stated = c.vector(0.5, 1.5, -2.5, -127, 0, 0, 0, 0).reshape(2, 4);
    c.gives(Dense.integers(INT8, 0, 2, -2, -127, 0, 0, 0, 0).reshape(2, 4), values, stated);
    c.gives(Dense.vector(FLOAT32, 1, 0), scales, stated);
    // The weights are read in bands of 2^16.
    for (Dense weights : List.of(c.values(Cases.ROWS, Cases.COLUMNS), c.values(2, 0))) {
      c.add(values, weights);
      c.add(scales, weights);
    }
    c.refused(values, c.values(2, 3).with(4, NAN));
    c.refused(values, c.values(2, 3).with(4, -INF));
    c.refused(values, c.values(3));
  }

  private static Op part(
      Function<QuantizedWeights, Tensor> which, Function<Dense, Dense> reference) {
    return new Op(
            "quantize",
            "",
            LayerOps.scoped(t -> which.apply(QuantizedWeights.quantize(t.get(0)))),
            x -> Expected.copy(reference.apply(x.get(0))))
        .unwidened();
  }

  private static Dense scalesOf(Dense weights) {
    int in = weights.dim(1);
    return Dense.ofReals(
        FLOAT32,
        Dims.of(weights.dim(0)),
        row ->
            IntStream.range(row * in, (row + 1) * in)
                    .mapToDouble(i -> Math.abs(weights.real(i)))
                    .max()
                    .orElse(0)
                / 127);
  }

  /** A row of zeros gives NaN here, which the cast turns into 0. */
  private static Dense valuesOf(Dense weights) {
    Dense scales = scalesOf(weights);
    int in = weights.dim(1);
    return Dense.ofReals(
        INT8, weights.dims(), i -> Math.rint((float) (weights.real(i) / scales.real(i / in))));
  }
}
