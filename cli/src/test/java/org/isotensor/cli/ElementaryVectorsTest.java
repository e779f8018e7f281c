package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.weights.Weights;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ElementaryVectorsTest {
  /** A function, and the error that the host's kernel may have. */
  private record Claim(UnaryOperator<Tensor> function, double ulps) {}

  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesPyTorch(String engine) throws IOException {
    new PyTorchVectors("elements")
        .add("trunc", x -> x.get(0).trunc())
        .add("reciprocal", x -> x.get(0).reciprocal())
        .add("asinh", x -> x.get(0).asinh())
        .add("acosh", x -> x.get(0).acosh())
        .add("atanh", x -> x.get(0).atanh())
        .add("hypot", x -> x.get(0).hypot(x.get(1)))
        .add("logAddExp", x -> x.get(0).logAddExp(x.get(1)))
        .add("copySign", x -> x.get(0).copySign(x.get(1)))
        .add("lgamma", x -> x.get(0).lgamma())
        .add("digamma", x -> x.get(0).digamma())
        .add("erfc", x -> x.get(0).erfc())
        .add("erfInv", x -> x.get(0).erfInv())
        .check(engine);
  }

  @Test
  void theHostIsWithinAFewUlpsOfMpmath() throws IOException, URISyntaxException {
    Map<String, Claim> claims =
        Map.of(
            "asinh", new Claim(Tensor::asinh, 3),
            "acosh", new Claim(Tensor::acosh, 3),
            "atanh", new Claim(Tensor::atanh, 3),
            "erfc", new Claim(Tensor::erfc, 5),
            "erfInv", new Claim(Tensor::erfInv, 5),
            "lgamma", new Claim(Tensor::lgamma, 5),
            "digamma", new Claim(Tensor::digamma, 5),
            "digamma1", new Claim(x -> derivativeOfDigamma(1, x), 5),
            "digamma2", new Claim(x -> derivativeOfDigamma(2, x), 7),
            "digamma5", new Claim(x -> derivativeOfDigamma(5, x), 13));
    Path file = Path.of(getClass().getResource("pytorch/precise.safetensors").toURI());
    try (Backend k = Backends.open("java");
        Weights recorded = Weights.open(file)) {
      assertThat(recorded.entries()).hasSameSizeAs(claims.keySet());
      claims.forEach(
          (name, claim) -> {
            Tensor rows = recorded.load(name, k);
            double[] actual = claim.function().apply(rows.slice(0, 0, 1)).toDoubleArray();
            double[] exact = rows.slice(0, 1, 2).toDoubleArray();
            assertThat(
                    IntStream.range(0, exact.length)
                        .mapToDouble(i -> Math.abs(actual[i] - exact[i]) / Math.ulp(exact[i]))
                        .max()
                        .orElseThrow())
                .as("ulps of %s", name)
                .isBetween(0.0, claim.ulps());
          });
    }
  }

  private static Tensor derivativeOfDigamma(int order, Tensor x) {
    if (order == 0) {
      return x.digamma();
    }
    try (Tape tape = x.backend().tape()) {
      tape.watch(x);
      return tape.gradient(derivativeOfDigamma(order - 1, x).sum(), x);
    }
  }
}
