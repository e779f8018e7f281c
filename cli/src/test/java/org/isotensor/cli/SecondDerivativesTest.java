package org.isotensor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.Window;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Differentiates a small network twice, and compares with what second_derivatives.py printed. */
class SecondDerivativesTest {
  private static final List<String> NAMES = List.of("kernel", "scale", "bias", "weights");

  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void aGradientPenaltyMatchesPyTorch(String engine) throws IOException {
    try (Backend k = Backends.open(engine);
        Tape outer = k.tape();
        Tape inner = k.tape()) {
      List<Variable> parameters = parameters(k);
      Tensor images = wave(k, 0.7, Shape.of(2, 2, 6, 6));
      inner.watch(images);
      Tensor slope = inner.gradient(loss(images, parameters), images);
      Tensor penalty = slope.square().sum(1, 2, 3).sqrt().sub(1).square().mean();

      assertMatches("penalty", outer.gradients(penalty, parameters));
    }
  }

  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void aHessianVectorProductMatchesPyTorchThroughARecomputation(String engine) throws IOException {
    try (Backend k = Backends.open(engine)) {
      List<Variable> parameters = parameters(k);
      List<Tensor> images = List.of(wave(k, 0.7, Shape.of(2, 2, 6, 6)));
      List<Tensor> directions = parameters.stream().map(p -> wave(k, 0.3, p.shape())).toList();
      for (boolean recomputes : new boolean[] {false, true}) {
        try (Tape outer = k.tape();
            Tape inner = k.tape()) {
          Tensor loss =
              recomputes
                  ? k.recompute(images, in -> loss(in.get(0), parameters))
                  : loss(images.get(0), parameters);

          assertMatches(
              "hessian",
              outer.gradients(inner.gradients(loss, parameters), parameters, directions));
        }
      }
    }
  }

  private static List<Variable> parameters(Backend k) {
    return Stream.of(
            wave(k, 1.3, Shape.of(3, 2, 3, 3)),
            wave(k, 2.1, Shape.of(12)),
            wave(k, 2.9, Shape.of(12)),
            wave(k, 3.7, Shape.of(12, 4)))
        .map(k::createVariable)
        .toList();
  }

  private static Tensor loss(Tensor images, List<Variable> parameters) {
    List<Tensor> p = parameters.stream().map(Variable::value).toList();
    Window padded = Window.of(3, 3).padding(1);
    Tensor maps = images.conv2d(p.get(0), padded).mul(0.25).tanh().avgPool2d(padded);
    Tensor features =
        maps.maxPool2d(Window.of(3, 3).stride(3))
            .reshape(2, 12)
            .layerNorm(p.get(1), p.get(2), 1e-5);
    Tensor labels = images.backend().tensor(new int[] {3, 1}, Shape.of(2, 1));
    return features.gelu().matmul(p.get(3)).logSoftmax(1).takeAlongAxis(labels, 1).mean().neg();
  }

  private static Tensor wave(Backend k, double frequency, Shape shape) {
    return k.tensor(
        LongStream.rangeClosed(1, shape.size())
            .mapToDouble(i -> StrictMath.sin(frequency * (double) i))
            .toArray(),
        shape);
  }

  private static void assertMatches(String quantity, List<Tensor> actual) throws IOException {
    Map<String, double[]> expected = new HashMap<>();
    try (InputStream in =
        SecondDerivativesTest.class.getResourceAsStream("second-derivatives.tsv")) {
      new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> line.split("\t", -1))
          .forEach(
              cells ->
                  expected.put(
                      cells[0],
                      Stream.of(cells).skip(1).mapToDouble(Double::parseDouble).toArray()));
    }
    for (int i = 0; i < NAMES.size(); i++) {
      String name = quantity + " " + NAMES.get(i);
      assertThat(actual.get(i).toDoubleArray())
          .as(name)
          .containsExactly(expected.get(name), within(1e-9));
    }
  }
}
