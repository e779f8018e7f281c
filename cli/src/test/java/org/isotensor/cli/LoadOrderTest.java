package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A JVM loads each native library once, so every order needs a JVM of its own. */
class LoadOrderTest {
  @ParameterizedTest
  @CsvSource({
    "nd4j, tensorflow, djl",
    "nd4j, djl, tensorflow",
    "tensorflow, nd4j, djl",
    "tensorflow, djl, nd4j",
    "djl, nd4j, tensorflow",
    "djl, tensorflow, nd4j"
  })
  void nativeEnginesLoadInAnyOrder(String first, String second, String third) throws Exception {
    Run run = Run.childJvm(Child.class, first, second, third);

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out().lines())
        .containsExactly(first + " 54.0", second + " 54.0", third + " 54.0");
  }

  static final class Child {
    private Child() {}

    public static void main(String[] engines) {
      List<Backend> backends = Stream.of(engines).map(Backends::open).toList();
      for (Backend k : backends) {
        Tensor x = k.tensor(new float[] {1, 2, 3, 4}, Shape.of(2, 2));
        System.out.println(k.name() + " " + x.matmul(x).sum().toFloat());
        k.close();
      }
    }
  }
}
