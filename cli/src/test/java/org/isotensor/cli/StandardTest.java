package org.isotensor.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT64;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Unique;
import org.isotensor.weights.Weights;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the tables of docs/arrays/standard.md to the API, and to the results that standard.py
 * recorded from NumPy. Run that script after changing a Python call of the page.
 */
class StandardTest {
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| `((\\w+).*?)` \\| (?:`(.*?)`|none) \\|(.*)\\|$");
  private static final String SOURCE =
      """
      import java.util.List;
      import java.util.function.Function;
      import org.isotensor.*;

      public class Calls {
        public static List<Object> run(Backend k, Function<String, Tensor> operand) {
          Tensor %s;
          Shape shape = Shape.of(2, 3);
          DType dtype = DType.FLOAT64;
          return List.of(%s);
        }
      }
      """;
  private static final List<String> OPERANDS =
      List.of("x", "y", "z", "v", "w", "i", "j", "n", "p", "q");

  @TempDir static Path classes;
  private static List<Row> mapped;
  private static List<Row> leftOut;

  private record Row(String python, String name, String java, String notes) {}

  @BeforeAll
  static void compileThePage() throws IOException {
    List<Row> rows =
        ROW.matcher(Files.readString(Path.of("..", "docs", "arrays", "standard.md")))
            .results()
            .map(row -> new Row(row.group(1), row.group(2), row.group(3), row.group(4)))
            .toList();
    mapped = rows.stream().filter(row -> row.java() != null).toList();
    leftOut = rows.stream().filter(row -> row.java() == null).toList();
    Javac.compile(
        classes,
        "Calls",
        SOURCE.formatted(
            OPERANDS.stream()
                .map("%1$s = operand.apply(\"%1$s\")"::formatted)
                .collect(joining(",")),
            mapped.stream().map(Row::java).collect(joining(",\n"))));
  }

  @Test
  void everyFunctionHasACallOrAReason() {
    assertThat(Stream.concat(mapped.stream(), leftOut.stream()).map(Row::name).distinct())
        .hasSize(135);
    assertThat(leftOut).allSatisfy(row -> assertThat(row.notes()).as(row.name()).isNotBlank());
  }

  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void everyCallGivesWhatNumPyGives(String engine) throws Exception {
    Path file = Path.of(getClass().getResource("pytorch/standard.safetensors").toURI());
    try (Backend k = Backends.open(engine);
        Weights recorded = Weights.open(file);
        URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      Function<String, Tensor> load = name -> recorded.load(name, k);
      List<?> results =
          (List<?>)
              loader
                  .loadClass("Calls")
                  .getMethod("run", Backend.class, Function.class)
                  .invoke(null, k, load);
      for (int i = 0; i < mapped.size(); i++) {
        String call = mapped.get(i).python();
        List<Tensor> expected =
            IntStream.iterate(0, part -> part + 1)
                .mapToObj(part -> call + "/" + part)
                .takeWhile(name -> recorded.find(name).isPresent())
                .map(load)
                .toList();
        assertThat(parts(k, results.get(i)))
            .as(call)
            .zipSatisfy(expected, StandardTest::assertAlike);
      }
    }
  }

  /** Returns a result as the tensors that the script records for it. */
  private static List<Tensor> parts(Backend k, Object result) {
    Shape scalar = Shape.of();
    if (result instanceof List<?> list) {
      return list.stream().map(Tensor.class::cast).toList();
    } else if (result instanceof Unique all) {
      return List.of(all.values(), all.indices(), all.inverse(), all.counts());
    } else if (result instanceof Shape shape) {
      return Arrays.stream(shape.toLongArray())
          .mapToObj(n -> k.constant(n, scalar, INT64))
          .toList();
    } else if (result instanceof Double number) {
      return List.of(k.constant(number, scalar, FLOAT64));
    } else if (result instanceof Long number) {
      return List.of(k.constant(number, scalar, INT64));
    } else if (result instanceof Boolean truth) {
      return List.of(k.constant(truth ? 1 : 0, scalar, BOOL));
    }
    return List.of((Tensor) result);
  }

  private static void assertAlike(Tensor actual, Tensor expected) {
    assertThat(actual.dtype()).isEqualTo(expected.dtype());
    assertThat(actual.shape()).isEqualTo(expected.shape());
    assertThat(actual.cast(FLOAT64).toDoubleArray())
        .usingElementComparator((a, b) -> Math.abs(a / b - 1) <= 1e-14 ? 0 : Double.compare(a, b))
        .containsExactly(expected.cast(FLOAT64).toDoubleArray());
  }
}
