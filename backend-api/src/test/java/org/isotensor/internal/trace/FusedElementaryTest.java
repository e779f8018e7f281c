package org.isotensor.internal.trace;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.FusedFunction;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.random.Seed;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The functions of docs/arrays/elements.md give the same bits fused, and on views. */
class FusedElementaryTest {
  private static final Map<String, BinaryOperator<Tensor>> OF_FLOATS =
      Map.ofEntries(
          entry("isNaN", (a, b) -> a.sqrt().isNaN().where(a, b)),
          entry("isInfinite", (a, b) -> a.trunc().reciprocal().isInfinite().where(a, b)),
          entry("isFinite", (a, b) -> a.log().isFinite().where(a, b)),
          entry("signBit", (a, b) -> a.signBit().xor(b.signBit()).xor(true).where(a, b)),
          entry("reciprocal", (a, b) -> a.reciprocal()),
          entry("copySign", (a, b) -> a.copySign(b).copySign(-1)),
          entry("nextAfter", (a, b) -> a.nextAfter(b).nextAfter(0)),
          entry("hypot", (a, b) -> a.hypot(b).hypot(2)),
          entry("logAddExp", (a, b) -> a.logAddExp(b).logAddExp(2)),
          entry("asinh", (a, b) -> a.asinh()),
          entry("acosh", (a, b) -> a.acosh()),
          entry("atanh", (a, b) -> a.atanh()),
          entry("lgamma", (a, b) -> a.lgamma()),
          entry("digamma", (a, b) -> a.digamma()),
          entry("erfc", (a, b) -> a.erfc()),
          entry("erfInv", (a, b) -> a.erfInv()));

  private static final Map<String, BinaryOperator<Tensor>> OF_INTEGERS =
      Map.of(
          "logic", (a, b) -> a.bitwiseAnd(b).bitwiseXor(a.bitwiseInvert()).bitwiseOr(16),
          "shifts", (a, b) -> a.bitwiseLeftShift(b).bitwiseRightShift(3),
          "bools", (a, b) -> a.signBit().bitwiseXor(b.isFinite()).bitwiseInvert().where(a, b));

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void floatsAndTheirGradients(DType dtype) {
    try (Backend k = TestEngine.openPlain()) {
      Tensor a = operand(k, 1, 1.5, dtype);
      Tensor b = operand(k, 2, 1.5, dtype);
      OF_FLOATS.forEach(
          (name, function) ->
              assertThat(withGradients(fused(k, function), view(a), b))
                  .as(name)
                  .containsExactlyElementsOf(withGradients(function, a, view(b))));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"INT32", "INT64"})
  void integers(DType dtype) {
    try (Backend k = TestEngine.openPlain()) {
      Tensor a = operand(k, 1, 1e6, dtype);
      Tensor b = operand(k, 2, 40, dtype);
      OF_INTEGERS.forEach(
          (name, function) ->
              assertThat(fused(k, function).apply(view(a), b).toLongArray())
                  .as(name)
                  .isEqualTo(function.apply(a, view(b)).toLongArray()));
    }
  }

  private static Tensor operand(Backend k, long seed, double deviation, DType dtype) {
    return k.randomNormal(Shape.of(19, 37), 0, deviation, Seed.of(seed)).cast(dtype);
  }

  /** Returns the same elements, as a slice that has not been copied. */
  private static Tensor view(Tensor x) {
    return x.tile(1, 2).slice(1, 37, 74);
  }

  private static BinaryOperator<Tensor> fused(Backend k, BinaryOperator<Tensor> function) {
    FusedFunction fused = k.fuse((t, none) -> List.of(function.apply(t.get(0), t.get(1))));
    return (a, b) -> fused.apply(List.of(a, b)).get(0);
  }

  private static List<double[]> withGradients(BinaryOperator<Tensor> function, Tensor a, Tensor b) {
    try (Tape tape = a.backend().tape()) {
      tape.watch(a);
      tape.watch(b);
      Tensor y = function.apply(a, b);
      List<Tensor> outcomes = new ArrayList<>(tape.gradients(y.sum(), List.of(a, b)));
      outcomes.add(y);
      return outcomes.stream().map(Tensor::toDoubleArray).toList();
    }
  }
}
