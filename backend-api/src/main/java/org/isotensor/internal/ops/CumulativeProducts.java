package org.isotensor.internal.ops;

import java.util.List;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.Fusion;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.internal.shape.Shapes;

/**
 * The product of a line, and its running products. No derivative divides, so zeros are factors like
 * any other.
 */
final class CumulativeProducts {
  static final Statistic PROD =
      new Statistic(
          "prod", DTypeSet.ANY, CumulativeProducts::totalOf, 1L, CumulativeProducts::prod);

  private CumulativeProducts() {}

  private static DType totalOf(DType dtype) {
    return dtype.isFloat() ? dtype : DType.INT64;
  }

  private static Tensor prod(Value lanes) {
    String op = PROD.name();
    DType dtype = totalOf(lanes.dtype());
    Value y = Statistic.onHost(op, lanes, dtype, (host, x) -> host.prod(x, dtype));
    return derived(op, lanes, y, CumulativeProducts::byHalving);
  }

  /** Takes an axis that counts from the start. The caller frees the steps. */
  static Tensor cumprod(Tensor x, int axis) {
    String op = "cumprod";
    DType dtype = totalOf(x.dtype());
    if (x.shape().size() == 0) {
      return x.cast(dtype);
    }
    Shape shape = Shapes.around(x.shape(), axis);
    Value lanes = Value.of(x.reshape(shape));
    Value y =
        new Launch(lanes.core, op, dtype, shape, shape)
            .offeredIf(false)
            .run(lanes, shape, (kernels, in) -> lanes.core.host.cumprod(in, dtype));
    return derived(op, lanes, y, CumulativeProducts::byDoubling).reshape(x.shape());
  }

  private static Tensor derived(String op, Value lanes, Value y, UnaryOperator<Tensor> definition) {
    new Fusion(lanes.core, op, inputs -> List.of(definition.apply(inputs.get(0))))
        .derive(
            List.of(lanes),
            List.of(y),
            List.of(),
            (upstream, inputs, kept, needed) ->
                List.of(gradient(op, Value.of(upstream.get(0)), Value.of(inputs.get(0)))));
    return y;
  }

  private static Tensor gradient(String op, Value upstream, Value lanes) {
    Shape shape = lanes.shape();
    return Launch.like(lanes, op, shape, shape)
        .offeredIf(false)
        .run(
            upstream,
            upstream.shape(),
            lanes,
            shape,
            (kernels, g, x) -> lanes.core.host.productGradient(g, x));
  }

  /** Multiplies neighbours until one is left. */
  private static Tensor byHalving(Tensor lanes) {
    Tensor products = lanes;
    for (long n = lanes.shape().dim(1); n > 1; n = (n + 1) / 2) {
      Tensor odd = products.slice(1, 1, n, 2).pad(new long[3], new long[] {0, n % 2, 0}, 1);
      products = products.slice(1, 0, n, 2).mul(odd);
    }
    return products;
  }

  /** After each step, an entry is the product of twice as many elements up to its own. */
  private static Tensor byDoubling(Tensor lanes) {
    Tensor products = lanes;
    for (long span = 1; span < lanes.shape().dim(1); span *= 2) {
      products =
          products.mul(products.slice(1, 0, -span).pad(new long[] {0, span, 0}, new long[3], 1));
    }
    return products;
  }
}
