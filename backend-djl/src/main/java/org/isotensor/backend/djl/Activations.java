package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.List;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * The activations that arrive by name, and their gradients. PyTorch's {@code elu} subtracts 1 from
 * an exponential, which cancels near 0, so that is left to the host.
 */
final class Activations {
  private static final Script SCRIPT =
      new Script(
          """
          def clip(self: __torch__.Script, x: Tensor, low: float, high: float) -> Tensor:
            return torch.clamp(x, low, high)
          def leakyRelu(self: __torch__.Script, x: Tensor, slope: float) -> Tensor:
            return torch.leaky_relu(x, slope)
          def gelu(self: __torch__.Script, x: Tensor) -> Tensor:
            return torch.gelu(x)
          def geluTanh(self: __torch__.Script, x: Tensor) -> Tensor:
            return torch.gelu(x, approximate="tanh")
          def silu(self: __torch__.Script, x: Tensor) -> Tensor:
            return torch.silu(x)
          def reluGradient(self: __torch__.Script, g: Tensor, y: Tensor) -> Tensor:
            return torch.threshold_backward(g, y, 0)
          def leakyReluGradient(self: __torch__.Script, g: Tensor, x: Tensor, slope: float) -> Tensor:
            return torch.leaky_relu_backward(g, x, slope, False)
          def eluGradient(self: __torch__.Script, g: Tensor, x: Tensor, alpha: float) -> Tensor:
            return torch.elu_backward(g, alpha, 1, 1, False, x)
          def geluGradient(self: __torch__.Script, g: Tensor, x: Tensor) -> Tensor:
            return torch.gelu_backward(g, x)
          def geluTanhGradient(self: __torch__.Script, g: Tensor, x: Tensor) -> Tensor:
            return torch.gelu_backward(g, x, approximate="tanh")
          def siluGradient(self: __torch__.Script, g: Tensor, x: Tensor) -> Tensor:
            return torch.silu_backward(g, x)
          def sigmoidGradient(self: __torch__.Script, g: Tensor, y: Tensor) -> Tensor:
            return torch.sigmoid_backward(g, y)
          def tanhGradient(self: __torch__.Script, g: Tensor, y: Tensor) -> Tensor:
            return torch.tanh_backward(g, y)
          """);

  private Activations() {}

  /** Returns null to leave the call to the host. */
  static @Nullable PtNDArray run(Steps s, String name, List<Operand<DjlTensor>> operands) {
    return switch (name) {
      case "clip", "leakyRelu", "geluTanh", "silu" -> script(s, name, operands, 1);
      case "reluGradient", "leakyReluGradient", "siluGradient", "sigmoidGradient", "tanhGradient" ->
          script(s, name, operands, 2);
      case "gelu" -> isModerate(operands.get(0)) ? script(s, name, operands, 1) : null;
      case "eluGradient", "geluGradient", "geluTanhGradient" ->
          isModerate(operands.get(1)) ? script(s, name, operands, 2) : null;
      // PyTorch's own multiplies the gradient by exp(x) before it divides, which can overflow.
      case "softplusGradient" ->
          JniUtils.mul(input(operands.get(0)), JniUtils.sigmoid(input(operands.get(1))));
      default -> null;
    };
  }

  /** Passes so many operands as tensors, and the rest as numbers. */
  private static @Nullable PtNDArray script(
      Steps s, String name, List<Operand<DjlTensor>> operands, int tensors) {
    if (!Script.IS_TESTED) {
      return null;
    }
    Object[] arguments = new Object[operands.size()];
    for (int i = 0; i < arguments.length; i++) {
      Operand<DjlTensor> operand = operands.get(i);
      arguments[i] =
          i < tensors ? input(operand) : operand.handle().elements().get(0).doubleValue();
    }
    return SCRIPT.run(s, name, arguments).get(0);
  }

  /**
   * Returns whether the sum of squares is finite. Some kernels overflow before their results do,
   * and treat NaN and infinities differently from one instruction set to the next.
   */
  private static boolean isModerate(Operand<DjlTensor> x) {
    PtNDArray flat = Steps.reshape(input(x), x.shape().size());
    PtNDArray squares = JniUtils.dot(flat, flat);
    return Double.isFinite(DjlTensor.elementsOf(squares, x.dtype()).get(0).doubleValue());
  }
}
