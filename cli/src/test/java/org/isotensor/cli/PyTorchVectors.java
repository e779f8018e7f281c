package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.weights.Weights;

/** Compares results and gradients with those that a script of the folder "pytorch" recorded. */
final class PyTorchVectors {
  /** Relative to the largest magnitude in a tensor, or to 1 if that is less. */
  private static final Map<DType, Double> TOLERANCES =
      Map.of(DType.FLOAT64, 1e-11, DType.FLOAT32, 1e-5);

  private final String script;
  private final Map<String, Function<List<Tensor>, Tensor>> cases = new LinkedHashMap<>();

  private final Map<String, DType> narrowDTypes = new HashMap<>();

  PyTorchVectors(String script) {
    this.script = script;
  }

  PyTorchVectors add(String name, Function<List<Tensor>, Tensor> function) {
    cases.put(name, function);
    return this;
  }

  /** Adds a case that was recorded in a 16-bit dtype, and is checked in that alone. */
  PyTorchVectors addIn(DType dtype, String name, Function<List<Tensor>, Tensor> function) {
    String key = name + " in " + dtype;
    narrowDTypes.put(key, dtype);
    return add(key, function);
  }

  void check(String engine) throws IOException {
    try (Backend k = Backends.open(engine);
        Weights recorded = Weights.open(file())) {
      assertThat(recorded.entries().stream().map(entry -> entry.name().split("/", -1)[0]))
          .as("the cases of %s.py", script)
          .hasSameElementsAs(cases.keySet());
      for (String name : cases.keySet()) {
        DType narrow = narrowDTypes.get(name);
        (narrow == null ? TOLERANCES.keySet() : Set.of(narrow))
            .forEach(dtype -> check(k, recorded, name, dtype));
      }
    }
  }

  private void check(Backend k, Weights recorded, String name, DType dtype) {
    Function<String, Tensor> part = key -> recorded.load(name + "/" + key, k);
    List<Tensor> inputs =
        IntStream.iterate(0, i -> recorded.find(name + "/input" + i).isPresent(), i -> i + 1)
            .mapToObj(i -> part.apply("input" + i))
            .map(x -> x.dtype().isFloat() ? x.cast(dtype) : x)
            .toList();
    List<Integer> differentiated =
        IntStream.range(0, inputs.size())
            .filter(i -> recorded.find(name + "/gradient" + i).isPresent())
            .boxed()
            .toList();
    List<Tensor> sources = differentiated.stream().map(inputs::get).toList();
    try (Tape tape = k.tape()) {
      sources.forEach(tape::watch);
      Tensor result = cases.get(name).apply(inputs);
      assertClose(name + ", result", dtype, result, part.apply("result"));
      List<Tensor> gradients =
          tape.gradients(List.of(result), sources, List.of(part.apply("upstream").cast(dtype)));
      for (int i = 0; i < gradients.size(); i++) {
        String key = "gradient" + differentiated.get(i);
        assertClose(name + ", " + key, dtype, gradients.get(i), part.apply(key));
      }
    }
  }

  private static void assertClose(String what, DType dtype, Tensor actual, Tensor expected) {
    double[] values = expected.toDoubleArray();
    double scale =
        Arrays.stream(values).map(Math::abs).filter(Double::isFinite).reduce(1, Math::max);
    assertThat(actual.dtype()).as(what).isEqualTo(dtype);
    assertThat(actual.shape()).as(what).isEqualTo(expected.shape());
    if (!TOLERANCES.containsKey(dtype)) {
      assertRoundedAlike(what, actual, values, TOLERANCES.get(DType.FLOAT32) * scale);
      return;
    }
    assertThat(actual.cast(DType.FLOAT64).toDoubleArray())
        .as("%s, %s", what, dtype)
        .containsExactly(values, within(TOLERANCES.get(dtype) * scale));
  }

  /** Two float32 results differ a little, and so now and then round to neighbours. */
  private static void assertRoundedAlike(
      String what, Tensor actual, double[] expected, double ofFloat32) {
    double[] values = actual.toDoubleArray();
    int neighbours = 0;
    for (int i = 0; i < values.length; i++) {
      double step = Math.abs(expected[i]) * actual.dtype().epsilon();
      assertThat(values[i]).as(what).isCloseTo(expected[i], within(step + ofFloat32));
      neighbours += Math.abs(values[i] - expected[i]) > ofFloat32 ? 1 : 0;
    }
    assertThat(neighbours).as("%s, elements that differ", what).isLessThanOrEqualTo(2);
  }

  private Path file() throws IOException {
    try {
      return Path.of(getClass().getResource("pytorch/" + script + ".safetensors").toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
