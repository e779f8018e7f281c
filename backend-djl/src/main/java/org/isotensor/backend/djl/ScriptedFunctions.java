package org.isotensor.backend.djl;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.List;
import java.util.Map;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** The named functions that are one of PyTorch's kernels, called from TorchScript. */
final class ScriptedFunctions {
  private static final Map<String, String> CALLS =
      Map.ofEntries(
          entry("acosh", "acosh(x)"),
          entry("atanh", "atanh(x)"),
          entry("erfc", "erfc(x)"),
          entry("erfInv", "erfinv(x)"),
          entry("lgamma", "lgamma(x)"),
          entry("hypot", "hypot(x, y)"),
          entry("logAddExp", "logaddexp(x, y)"),
          entry("copySign", "copysign(x, y)"),
          entry("nextAfter", "nextafter(x, y)"),
          entry("bitwiseInvert", "bitwise_not(x)"),
          entry("bitwiseAnd", "bitwise_and(x, y)"),
          entry("bitwiseOr", "bitwise_or(x, y)"),
          entry("bitwiseXor", "bitwise_xor(x, y)"),
          entry("bitwiseLeftShift", "bitwise_left_shift(x, y)"),
          entry("bitwiseRightShift", "bitwise_right_shift(x, y)"));

  private static final Script SCRIPT =
      new Script(CALLS.entrySet().stream().map(ScriptedFunctions::method).collect(joining()));

  /** Further on, PyTorch's lgamma overflows just before its result does. */
  private static final double LGAMMA_LIMIT = 1e36;

  private ScriptedFunctions() {}

  static boolean has(String name) {
    return Script.IS_TESTED && CALLS.containsKey(name);
  }

  /** Returns null to leave the call to the host. */
  static @Nullable PtNDArray run(Steps s, String name, List<Operand<DjlTensor>> operands) {
    if (name.equals("lgamma") && exceeds(s, operands.get(0), LGAMMA_LIMIT)) {
      return null;
    }
    return SCRIPT.run(s, name, operands.stream().map(DjlTensor::input).toArray()).get(0);
  }

  private static boolean exceeds(Steps s, Operand<DjlTensor> x, double limit) {
    return JniUtils.any(JniUtils.gt(DjlTensor.input(x), s.full(x.dtype(), limit))).getBoolean();
  }

  private static String method(Map.Entry<String, String> call) {
    String second = call.getValue().endsWith("(x, y)") ? ", y: Tensor" : "";
    return "def %s(self: __torch__.Script, x: Tensor%s) -> Tensor:\n  return torch.%s\n"
        .formatted(call.getKey(), second, call.getValue());
  }
}
