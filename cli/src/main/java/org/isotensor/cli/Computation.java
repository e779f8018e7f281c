package org.isotensor.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;

/** One compute operation, with the answer and bounds that the kit's scalar reference gives it. */
record Computation(
    String name, List<Dense> operands, Function<List<Tensor>, Tensor> op, Expected expected) {

  /** Runs this, unless the engine lacks a dtype that it needs. */
  Optional<Deviation> measure(Backend k) {
    if (!k.dtypes().contains(expected.dtype())
        || !operands.stream().map(Dense::dtype).allMatch(k.dtypes()::contains)) {
      return Optional.empty();
    }
    try (Scope scope = k.scope()) {
      Dense actual = Dense.read(op.apply(operands.stream().map(it -> it.upload(k)).toList()));
      Dense right = expected.values().cast(expected.dtype());
      double largest =
          Arrays.equals(actual.dims(), right.dims())
              ? IntStream.range(0, right.size())
                  .mapToDouble(i -> distance(actual.real(i), right.real(i)))
                  .reduce(0, Math::max)
              : Double.POSITIVE_INFINITY;
      return Optional.of(new Deviation(largest, expected.mismatch(actual)));
    }
  }

  private static double distance(double a, double b) {
    if (Double.compare(a, b) == 0) {
      return 0;
    }
    return Double.isNaN(a - b) ? Double.POSITIVE_INFINITY : Math.abs(a - b);
  }
}
