package org.isotensor.benchmarks;

import ai.djl.ndarray.NDArray;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.isotensor.Tensor;
import org.openjdk.jmh.annotations.Param;

/** The float32 product of m by k and k by n, with an operand that may be a transpose. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public class HostProductBenchmark extends HostKernelBenchmark {
  @Param({"1024x1024x1024", "1024x256x1024", "32x256x1024"})
  public String mkn;

  @Param({"neither", "left", "right"})
  public String transposed;

  @Override
  Job onJava(SplittableRandom random) {
    Tensor a = operand(random, "left", 0).on(java);
    Tensor b = operand(random, "right", 1).on(java);
    return switch (transposed) {
      case "left" -> java.inScope(() -> a.transpose().matmul(b));
      case "right" -> java.inScope(() -> a.matmul(b.transpose()));
      default -> java.inScope(() -> a.matmul(b));
    };
  }

  @Override
  Job onDjl(SplittableRandom random) {
    NDArray a = operand(random, "left", 0).on(djl);
    NDArray b = operand(random, "right", 1).on(djl);
    return switch (transposed) {
      case "left" -> withTransposed(a, view -> view.matMul(b));
      case "right" -> withTransposed(b, a::matMul);
      default -> Job.making(djl, () -> a.matMul(b));
    };
  }

  private Job withTransposed(NDArray x, UnaryOperator<NDArray> product) {
    return Job.making(
        djl,
        () -> {
          try (NDArray view = x.transpose()) {
            return product.apply(view);
          }
        });
  }

  /** Returns an operand as it is stored, given where its sizes start among m, k and n. */
  private Sample operand(SplittableRandom random, String side, int first) {
    String[] sizes = mkn.split("x", -1);
    long rows = Long.parseLong(sizes[first]);
    long columns = Long.parseLong(sizes[first + 1]);
    return transposed.equals(side)
        ? Sample.of(random, columns, rows)
        : Sample.of(random, rows, columns);
  }
}
