package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.List;
import org.junit.jupiter.api.Test;

class PoolingOptionsTest {
  private static final PoolingOptions SQUARE = PoolingOptions.of(2, 2);

  @Test
  void eachOptionTellsTwoApart() {
    assertThat(
            List.of(
                SQUARE,
                PoolingOptions.of(2, 3).withStride(2, 2),
                SQUARE.withStride(1),
                SQUARE.withPaddingBefore(1),
                SQUARE.withPaddingAfter(1),
                SQUARE.withCeilMode(true),
                SQUARE.withPaddingCounted(false)))
        .doesNotHaveDuplicates();
    assertThat(SQUARE.withPadding(1))
        .isEqualTo(SQUARE.withPaddingAfter(1).withPaddingBefore(1))
        .hasSameHashCodeAs(SQUARE.withPaddingAfter(1).withPaddingBefore(1));
  }

  @Test
  void badValuesAreNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PoolingOptions.of(1, 1, 1, 1))
        .withMessage("pooling options: size is [1, 1, 1, 1], expected 1 to 3 values");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SQUARE.withStride(1, 0))
        .withMessage("pooling options: stride is 0, expected 1 or more");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SQUARE.withPadding(-1))
        .withMessage("pooling options: padding is -1, expected 0 or more");
  }

  @Test
  void operationsSayWhatDoesNotFit() {
    try (Backend k = TestEngine.openPlain()) {
      Tensor images = k.constant(1, Shape.of(1, 1, 4, 4));

      assertThatIllegalArgumentException()
          .isThrownBy(() -> images.maxPool(PoolingOptions.of(2)))
          .withMessageStartingWith("maxPool: ")
          .withMessageEndingWith("expected [N, C, L] for a window of the size [2]");
      assertThatNullPointerException()
          .isThrownBy(() -> images.avgPool(null))
          .withMessage("avgPool: options is null");
      assertThatNullPointerException()
          .isThrownBy(() -> images.resize(2, 2, null))
          .withMessage("resize: interpolation is null");
      assertThat(k.liveTensors()).isEqualTo(1);
    }
  }
}
