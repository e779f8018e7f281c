package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Native tensors may be far larger than the heap, and then no call may end in an OutOfMemoryError.
 */
class SmallHeapTest {
  @ParameterizedTest
  @ValueSource(strings = {"nd4j", "tensorflow", "djl"})
  void aCallThatNeedsTheHeapWorksOrIsRefusedByName(String engine) throws Exception {
    Run run = Run.childJvm(List.of("-Xmx128m"), Child.class, engine);

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out().lines())
        .containsExactly(
            "gather refused",
            "takeAlongAxis refused",
            "scatterAdd refused",
            "oneHot refused",
            "permutation refused",
            "split refused",
            "toIntArray refused",
            "floorDiv works",
            "gather works",
            "1 left");
  }

  static final class Child {
    private static final int LARGE = 40_000_000;

    private Child() {}

    public static void main(String[] arguments) {
      try (Backend k = Backends.open(arguments[0]);
          Tensor ones = k.constant(1, Shape.of(LARGE), DType.INT32)) {
        attempt(k, "gather", () -> ones.gather(ones, 0));
        attempt(k, "takeAlongAxis", () -> ones.takeAlongAxis(ones, 0));
        attempt(k, "scatterAdd", () -> ones.scatterAdd(ones, ones, 0));
        attempt(k, "oneHot", () -> ones.oneHot(2, DType.BOOL));
        attempt(k, "permutation", () -> k.permutation(LARGE));
        attempt(k, "split", () -> k.constant(0, Shape.of(0)).split(0, Integer.MAX_VALUE));
        attempt(k, "toIntArray", ones::toIntArray);
        attempt(k, "floorDiv", () -> ones.floorDiv(ones));
        attempt(k, "gather", () -> ones.gather(ones.slice(0, 0, 1000), 0));
        System.out.println(k.liveTensors() + " left");
      }
    }

    private static void attempt(Backend k, String op, Runnable call) {
      try (Scope unused = k.scope()) {
        call.run();
        System.out.println(op + " works");
      } catch (MemoryLimitException e) {
        boolean explains = e.getMessage().startsWith(op + ": ") && e.getMessage().contains("-Xmx");
        System.out.println(explains ? op + " refused" : e.getMessage());
      }
    }
  }
}
