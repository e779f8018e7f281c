package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;

class ImporterTest extends WeightsTestBase {
  private static final Axes TO_OIHW = Axes.permutation(3, 2, 0, 1);

  private final Weights weights = Weights.open(made("tf1_frozen_convnet.pb"));
  private final VariableStore store = VariableStore.deferred(k, Seed.of(0));
  private final Importer importer = Importer.of(weights, store);

  @Override
  void closeOwned() {
    weights.close();
    store.close();
  }

  @Test
  void renamesAndReorders() {
    double[] hwio = values(weights.load("conv1/weights", k));
    Variable kernel = importer.variable("conv1/weights/read:0", "conv/w", TO_OIHW);

    assertThat(store.get("conv/w")).isSameAs(kernel);
    assertThat(kernel.shape()).isEqualTo(Shape.of(4, 1, 3, 3));
    assertThat(kernel.isTrainable()).isTrue();
    assertThat(values(kernel.value()))
        .isEqualTo(IntStream.range(0, 36).mapToDouble(i -> hwio[i % 9 * 4 + i / 9]).toArray());
  }

  @Test
  void aSharedConstantGivesOneVariable() {
    Variable first = importer.variable("conv1/weights", "a", TO_OIHW);
    weights.close(); // A second load would fail.
    Axes sameOrder = Axes.swaps(new int[] {0, -1}, new int[] {1, 2}, new int[] {2, 3});

    assertThat(importer.variable("conv1/weights/read", "a", TO_OIHW)).isSameAs(first);
    assertThat(importer.variable("conv1/weights:0", "b", sameOrder)).isSameAs(first);
    assertThat(store.pathsOf(first)).containsExactly("a", "b");
    assertThat(k.liveBytes()).isEqualTo(36 * 4);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> importer.variable("conv1/weights/read"))
        .withMessageContainingAll("'conv1/weights'", "[0, 1, 2, 3]", "[3, 2, 0, 1]");
  }

  @Test
  void fillsADeclaredVariableIfItFits() {
    Variable declared = store.root().getVariable("w", Shape.of(16, 10));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> importer.variable("fc/weights", "w"))
        .withMessageContainingAll("float32 [10, 16]", "float32 [16, 10]");
    assertThat(importer.variable("fc/weights", "w", Axes.swaps(new int[] {0, 1})))
        .isSameAs(declared);
    assertThat(values(declared.value())[10]).isEqualTo(1.3309197425842285);
  }

  @Test
  void importsNoneIfALaterReorderingDoesNotFit() {
    Path file = dir.resolve("two.safetensors");
    try (Tensor a = k.constant(1, Shape.of(10, 10));
        Tensor b = k.constant(2, Shape.of(20, 20))) {
      Safetensors.save(file, new TreeMap<>(Map.of("a", a, "b", b)));
    }
    try (Backend tight = Backends.open("java", BackendOptions.defaults().withMaxBytes(3000));
        Weights two = Weights.open(file);
        VariableStore empty = VariableStore.deferred(tight, Seed.of(0))) {
      Importer both = Importer.of(two, empty);

      assertThatThrownBy(
              () ->
                  both.importAll(
                      entry -> true, UnaryOperator.identity(), entry -> Axes.permutation(1, 0)))
          .isInstanceOf(MemoryLimitException.class)
          .hasMessageStartingWith("import: ");
      assertThat(empty.paths()).isEmpty();
      assertThat(tight.liveBytes()).isZero();
    }
  }

  @Test
  void importsManyOrNone() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                importer.importAll(
                    entry -> true, name -> name.split("/", -1)[0], entry -> Axes.unchanged()))
        .withMessageContaining(
            "'conv1/biases' cannot go to 'conv1': that variable takes 'conv1/weights'");
    assertThat(store.paths()).isEmpty();

    assertThat(
            importer.importAll(
                entry -> entry.name().endsWith("weights"),
                name -> "net/" + name,
                entry -> entry.shape().rank() == 4 ? TO_OIHW : Axes.unchanged()))
        .map(Variable::shape)
        .containsExactly(Shape.of(4, 1, 3, 3), Shape.of(10, 16));
    assertThat(store.paths()).containsExactly("net/conv1/weights", "net/fc/weights");
  }

  @Test
  void importAllPassesOverStrings() {
    try (Weights mixed = Weights.open(made("onnx_constants.onnx"))) {
      assertThat(Importer.of(mixed, store).importAll()).hasSize(8);
    }
    assertThat(store.paths()).contains("c_ints").doesNotContain("c_string");
  }

  @Test
  void refusesConflicts() {
    importer.variable("fc/biases", "a");
    store.root().getVariable("b", Shape.of(10));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> importer.variable("fc/biases", "b"))
        .withMessageContaining("another variable");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> importer.variable("conv1/biases", "a"))
        .withMessageContaining("takes 'fc/biases'");
    for (Axes unfit :
        List.of(
            TO_OIHW, Axes.permutation(0, 0), Axes.permutation(), Axes.swaps(new int[] {0, -3}))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> importer.variable("fc/weights", "c", unfit))
          .withMessageContainingAll(unfit.toString(), "'fc/weights' of shape [10, 16]");
    }
    assertThat(store.paths()).containsExactly("a", "b");
  }
}
