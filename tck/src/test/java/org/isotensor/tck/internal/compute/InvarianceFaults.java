package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.tck.Fault.fault;
import static org.isotensor.tck.WrongKernel.kernelOfSeveral;
import static org.isotensor.tck.internal.compute.ArithmeticFaults.declared;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.isotensor.BackendOptions;
import org.isotensor.Tensor;
import org.isotensor.spi.AttentionInputs;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Heads;
import org.isotensor.spi.UnaryOp;
import org.isotensor.tck.Fault;
import org.isotensor.tck.HeapProvider;
import org.isotensor.tck.WrongKernel.Call;

/** Engines whose declared kernels are accurate, but round differently in some calls. */
public final class InvarianceFaults {
  private InvarianceFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "21.4",
            "a kernel of its own for one row times a matrix",
            declared("matmul", InvarianceFaults::oneRowBySum),
            "matmul",
            "rows 2 to 2",
            "result"),
        fault(
            "21.4",
            "a gradient of softmax that is factored otherwise for many rows",
            declared("softmaxGradient", InvarianceFaults::expandedForManyRows),
            "softmax",
            "gradient 0"),
        fault(
            "21.5",
            "a kernel of its own for decoding",
            inFloat64(in -> in.queries().shape().dim(2) == 1),
            "attention",
            "queries"),
        fault(
            "21.5",
            "a kernel of its own for many keys",
            inFloat64(in -> in.keys().shape().dim(2) > 300),
            "attention",
            "300 hidden"),
        fault(
            "21.6",
            "a tanh that is more accurate than a fused one",
            declared(UnaryOp.TANH, c -> c.x().cast(FLOAT64).tanh().cast(FLOAT32)),
            "fuse",
            "gates"),
        fault("21.7", "a sum with a part for each thread", new SplitSums(), "sum", "3 threads"));
  }

  private static Tensor oneRowBySum(Call c) {
    return c.x().shape().dim(1) == 1 ? c.x().transpose(0, 2, 1).mul(c.y()).sumKeepDims(1) : null;
  }

  private static Tensor expandedForManyRows(Call c) {
    if (c.argument(Boolean.class) || c.x().shape().dim(0) <= 64) {
      return null;
    }
    Tensor products = c.x().mul(c.y());
    return products.sub(c.y().mul(products.sumKeepDims(1)));
  }

  /** Computes some calls in float64, and leaves the others to the host. */
  private static Supplier<Engine<?>> inFloat64(Predicate<AttentionInputs<?>> isTaken) {
    return declared(
        kernelOfSeveral(
            "attention",
            FLOAT32,
            c -> {
              AttentionInputs<?> in = c.argument(AttentionInputs.class);
              if (in.mask() != null || !isTaken.test(in)) {
                return null;
              }
              Tensor result =
                  wide(in.queries())
                      .attention(wide(in.keys()), wide(in.values()), AttentionFaults.options(in))
                      .cast(FLOAT32)
                      .transpose(0, 2, 1, 3);
              return List.of(result, result.sum(3));
            }));
  }

  private static Tensor wide(Heads<?> x) {
    return AttentionFaults.read(x).cast(FLOAT64);
  }

  private static final class SplitSums extends HeapProvider {
    @Override
    public Engine<?> create(BackendOptions options) {
      return declared("sum", c -> inParts(c.x(), options.threads())).get();
    }

    private static Tensor inParts(Tensor x, int parts) {
      long length = x.shape().dim(1);
      return IntStream.range(0, parts)
          .mapToObj(i -> x.slice(1, length * i / parts, length * (i + 1) / parts).sum(1))
          .reduce(Tensor::add)
          .orElseThrow();
    }
  }
}
