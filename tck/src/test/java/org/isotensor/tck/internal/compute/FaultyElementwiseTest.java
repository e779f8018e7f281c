package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.Harness.assertCaught;
import static org.isotensor.tck.internal.compute.Cases.INF;

import java.util.function.IntToDoubleFunction;
import org.isotensor.DType;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.junit.jupiter.api.Test;

/** Each engine here gets one element-wise function wrong, as a real engine does. */
class FaultyElementwiseTest {
  @Test
  void divisionByReciprocal() {
    assertCaught(
        "7.3",
        Faulty.withBinary(BinaryOp.DIV, FLOAT32, (a, b) -> a * (float) (1 / b)),
        "div",
        "first bad index");
  }

  @Test
  void int64ThroughDouble() {
    assertCaught(
        "7.3",
        Faulty.withBinary(BinaryOp.ADD, INT64, Double::sum),
        "add",
        "int64",
        "first bad index");
  }

  @Test
  void truncatingFloorDiv() {
    assertCaught(
        "7.4",
        Faulty.withBinary(BinaryOp.FLOOR_DIV, INT32, (a, b) -> a / b),
        "floorDiv",
        "expected -4, actual -3");
  }

  @Test
  void floorOfRoundedQuotient() {
    assertCaught(
        "7.5",
        Faulty.withBinary(BinaryOp.FLOOR_DIV, FLOAT64, (a, b) -> Math.floor(a / b)),
        "expected 9.0",
        "actual 10.0");
  }

  @Test
  void powWithJavasSpecialValues() {
    assertCaught(
        "7.6",
        Faulty.withBinary(BinaryOp.POW, FLOAT64, Math::pow),
        "pow",
        "expected 1.0",
        "actual NaN");
  }

  @Test
  void maximumThatSkipsNan() {
    assertCaught(
        "7.7",
        Faulty.withBinary(BinaryOp.MAXIMUM, FLOAT32, (a, b) -> a > b ? a : b),
        "maximum",
        "expected NaN");
  }

  @Test
  void roundingHalvesAway() {
    assertCaught(
        "8.1",
        Faulty.withUnary(UnaryOp.ROUND, x -> Math.copySign(Math.floor(Math.abs(x) + 0.5), x)),
        "round",
        "expected 0.0",
        "actual 1.0");
  }

  @Test
  void overflowingSoftplus() {
    assertCaught(
        "8.2",
        Faulty.withUnary(UnaryOp.SOFTPLUS, x -> Math.log1p((float) Math.exp(x))),
        "softplus",
        "actual Infinity");
  }

  @Test
  void expThatIsTenUlpOff() {
    assertCaught(
        "8.3",
        Faulty.withUnary(UnaryOp.EXP, x -> Math.exp(x) + 10 * Math.ulp((float) Math.exp(x))),
        "exp",
        "within");
  }

  @Test
  void tanhThatCancelsNearZero() {
    assertCaught(
        "8.3",
        Faulty.withUnary(UnaryOp.TANH, x -> 1 - 2 / (Math.exp(2 * x) + 1)),
        "tanh",
        "within");
  }

  @Test
  void castOfNanToTheSmallestInteger() {
    class Fault extends Faulty {
      @Override
      public Block cast(Operand<Block> x, DType dtype) {
        IntToDoubleFunction value = x.handle()::value;
        return dtype == INT32 && x.dtype().isFloat()
            ? filled(
                dtype,
                x.shape(),
                i -> Double.isNaN(value.applyAsDouble(i)) ? -INF : value.applyAsDouble(i))
            : null;
      }
    }
    assertCaught("8.5", Fault::new, "cast(int32)", "expected 0, actual -2147483648");
  }

  @Test
  void overrideThatDiffersFromItsDefault() {
    assertCaught(
        "6.6",
        Faulty.withUnary(UnaryOp.SIGN, x -> x > 0 ? 1 : x < 0 ? -1 : 0),
        "sign",
        "against the default");
  }

  @Test
  void subnormalsTakenForTheSmallestNormal() {
    assertCaught(
        "6.8",
        Faulty.withUnary(UnaryOp.LOG, x -> Math.log(Math.max(x, Float.MIN_NORMAL))),
        "log",
        "or -Infinity");
  }

  @Test
  void signOfZeroThatSpoilsTheKinkOfAbs() {
    assertCaught(
        "14.4",
        Faulty.withUnary(UnaryOp.SIGN, x -> x < 0 ? -1 : 1),
        "gradient",
        "expected 0.0",
        "actual 1.0");
  }
}
