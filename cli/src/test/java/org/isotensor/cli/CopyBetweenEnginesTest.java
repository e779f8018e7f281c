package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CopyBetweenEnginesTest {
  @ParameterizedTest
  @MethodSource(Engines.PAIRS)
  void copiesKeepEveryValueAndOutliveTheirSource(String from, String to) {
    try (Backend target = Backends.open(to)) {
      List<Tensor> copies;
      try (Backend source = Backends.open(from)) {
        copies = Engines.samples(source).stream().map(tensor -> tensor.copyTo(target)).toList();
      }

      try (Backend java = Backends.open("java")) {
        List<Tensor> expected = Engines.samples(java);
        assertThat(copies).allMatch(copy -> copy.backend() == target);
        assertThat(copies.stream().map(Tensor::dtype))
            .isEqualTo(expected.stream().map(Tensor::dtype).toList());
        assertThat(copies.stream().map(Summary::of))
            .isEqualTo(expected.stream().map(Summary::of).toList());
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Engines.PAIRS)
  void aTensorOfAnotherBackendIsRefused(String first, String second) {
    try (Backend a = Backends.open(first);
        Backend b = Backends.open(second)) {
      Tensor x = a.constant(1, Shape.of(2));
      Tensor y = b.constant(1, Shape.of(2));

      assertThatIllegalArgumentException()
          .isThrownBy(() -> x.add(y))
          .withMessageContaining("copyTo");
    }
  }
}
