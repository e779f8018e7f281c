package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.spi.Operand;
import org.junit.jupiter.api.Test;

class ConvolutionOptionsTest {
  private static final ConvolutionOptions PLAIN = ConvolutionOptions.defaults();

  @Test
  void areImmutableValues() {
    int[] strides = {2, 3};
    ConvolutionOptions options = PLAIN.withStride(strides).withPadding(1);
    strides[0] = 5;

    assertThat(options)
        .isEqualTo(PLAIN.withPaddingAfter(1).withPaddingBefore(1).withStride(2, 3))
        .hasSameHashCodeAs(PLAIN.withPadding(1).withStride(2, 3))
        .isNotEqualTo(options.withGroups(2))
        .isNotEqualTo(options.withOutputPadding(1))
        .isNotEqualTo(options.withDilation(2))
        .isNotEqualTo(options.withPaddingAfter(0));
    assertThat(PLAIN.stride()).containsExactly(1);
  }

  @Test
  void refuseValuesOutOfRange() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PLAIN.withStride(1, 0))
        .withMessage("convolution options: stride is 0, expected 1 or more");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PLAIN.withPaddingAfter(-1))
        .withMessage("convolution options: padding is -1, expected 0 or more");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PLAIN.withGroups(0))
        .withMessage("convolution options: groups is 0, expected 1 or more");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PLAIN.withDilation())
        .withMessage("convolution options: dilation is [], expected 1 to 3 values");
  }

  @Test
  void aConvolutionSaysWhatDoesNotFit() {
    try (Backend k = TestEngine.openPlain()) {
      Tensor x = k.constant(1, Shape.of(1, 4, 5));

      assertThatIllegalArgumentException()
          .isThrownBy(() -> x.conv1d(x, PLAIN.withGroups(2)))
          .withMessage(
              "conv1d: the shape of kernel is [1, 4, 5], expected [a multiple of 2, 2, ...]"
                  + " for the tensor [1, 4, 5] in 2 groups");
      assertThatNullPointerException()
          .isThrownBy(() -> x.conv1d(x, null))
          .withMessage("conv1d: options is null");
      assertThatNullPointerException()
          .isThrownBy(() -> x.conv1d(x, null, PLAIN))
          .withMessage("conv1d: bias is null");
    }
  }

  @Test
  void anEngineWithOnlyConv2dIsOfferedWhatAWindowCanSay() {
    List<Window> offered = new ArrayList<>();
    TestEngine engine =
        new TestEngine(true) {
          @Override
          public Object conv2d(
              Operand<Object> images, Operand<Object> kernel, Window window, Shape result) {
            offered.add(window);
            return null;
          }
        };
    try (Backend k = engine.open()) {
      Tensor x = k.constant(1, Shape.of(2, 2, 4, 3));
      Window window = Window.of(4, 3).stride(1, 2).padding(3, 4).dilation(2, 3);

      x.conv2d(x, window);
      x.conv2d(x, PLAIN.withPadding(1));
      x.conv2d(x, PLAIN.withPaddingAfter(1));
      x.conv2d(x.reshape(4, 1, 4, 3), PLAIN.withGroups(2));

      assertThat(offered).containsExactly(window, Window.of(4, 3).padding(1));
    }
  }
}
