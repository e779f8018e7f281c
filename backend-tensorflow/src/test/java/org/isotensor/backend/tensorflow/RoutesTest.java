package org.isotensor.backend.tensorflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.FLOAT32;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The routes that keep memory flat, which the kit's run does not take. Whole numbers are exact. */
class RoutesTest {
  @AutoClose private final Backend host = Backends.open("java");

  @AutoClose
  private final Backend k =
      Backends.open(new TensorFlowProvider(new OneDnnShapes(0)), BackendOptions.defaults());

  @Test
  @EnabledIfEnvironmentVariable(named = "TF_ENABLE_ONEDNN_OPTS", matches = "1")
  void theFirstShapesOfEachOpStayWithOneDnn() {
    OneDnnShapes shapes = new OneDnnShapes(2);

    assertThat(IntStream.of(1, 2, 3, 1, 3).mapToObj(n -> shapes.admit("Conv2D", FLOAT32, n)))
        .containsExactly(true, true, false, true, false);
    assertThat(shapes.admit("AvgPool", FLOAT32, 3)).isTrue();
  }

  @Test
  void productsAvoidOneDnn() {
    assertLikeHost(on -> digits(on, 3, 5, 7).matmul(digits(on, 3, 7, 2)));
    for (int side = 0; side < 2; side++) {
      int source = side;
      assertLikeHost(
          on -> {
            List<Tensor> factors = List.of(digits(on, 3, 5, 7), digits(on, 3, 7, 2));
            try (var tape = on.tape()) {
              factors.forEach(tape::watch);
              Tensor loss = factors.get(0).matmul(factors.get(1)).mul(digits(on, 3, 5, 2)).sum();
              return tape.gradient(loss, factors.get(source));
            }
          });
    }
  }

  @Test
  void windowsAvoidOneDnn() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      int[] n = random.ints(12, 1, 4).toArray();
      // An area that is a power of two makes the mean exact.
      Window window = Window.of(1 << (n[0] - 1), 1 << (n[1] - 1)).stride(n[2], n[3]);
      Window reaching = window.padding(n[4] - 1, n[5] - 1).dilation(n[6], n[7]);
      Function<Backend, Tensor> images = on -> digits(on, n[8], n[9], 9 + n[10], 9 + n[11]);
      assertLikeHost(on -> images.apply(on).avgPool2d(window));
      assertLikeHost(
          on ->
              images
                  .apply(on)
                  .conv2d(digits(on, 2, n[9], window.height(), window.width()), reaching));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {64, 65, 130, 64 * 64 + 1})
  void manyPartsAreJoinedInGroups(int count) {
    assertLikeHost(
        on ->
            on.concat(
                IntStream.range(0, count)
                    .mapToObj(i -> on.constant(i, Shape.of(2, i % 3 + 1)))
                    .toList(),
                1));
  }

  @Test
  void givingPagesBackSparesTensorsThatShareThem() {
    Shape large = Shape.of(1, 1, (32 << 20) / Float.BYTES + 1);
    TensorFlowEngine engine = k.unwrap(TensorFlowEngine.class);
    Tensor before = k.constant(1, large);
    TfTensor original = engine.constant(FLOAT32, large, 2f);
    Tensor after = k.constant(3, large);
    TfTensor view = engine.compute(FLOAT32, s -> s.reshape(original.pointer(), large.size()));

    engine.release(original);
    Number shared = engine.elementAt(view, large.size() / 2);
    engine.release(view);

    assertThat(shared).isEqualTo(2f);
    assertThat(before.min().toFloat()).isEqualTo(1);
    assertThat(after.min().toFloat()).isEqualTo(3);
  }

  private static Tensor digits(Backend on, long... dims) {
    Shape shape = Shape.of(dims);
    return on.random(Distribution.integers(1, 10), shape, DType.INT32, Seed.of(shape.size()))
        .cast(FLOAT32);
  }

  private void assertLikeHost(Function<Backend, Tensor> work) {
    assertThat(work.apply(k).toFloatArray()).isEqualTo(work.apply(host).toFloatArray());
  }
}
