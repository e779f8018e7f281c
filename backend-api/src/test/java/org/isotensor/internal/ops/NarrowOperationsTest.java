package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT8;
import static org.isotensor.DType.UINT8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.FusedFunction;
import org.isotensor.Placement;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NarrowOperationsTest extends CoreTestBase {
  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void resultsAndTwoDerivativesAreThoseOfFloat32RoundedOnce(DType dtype) {
    Tensor a = sample(NarrowCalls.SHAPE, 2, 1, dtype);
    Tensor b = sample(NarrowCalls.SHAPE, 2, 2, dtype);
    NarrowCalls.OF_FLOATS.forEach(
        (name, call) -> {
          List<Tensor> wide = withDerivatives(call, a.cast(FLOAT32), b.cast(FLOAT32), dtype);
          assertThat(withDerivatives(call, a, b, dtype).stream().map(Tensor::digest))
              .as(name)
              .isEqualTo(wide.stream().map(y -> rounded(y, FLOAT32, dtype).digest()).toList());
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"INT8", "UINT8"})
  void resultsAreThoseOfInt32Wrapped(DType dtype) {
    Tensor a = sample(NarrowCalls.SHAPE, 128, 1, INT32).cast(dtype);
    Tensor b = sample(NarrowCalls.SHAPE, 128, 2, INT32).cast(dtype);
    NarrowCalls.OF_NUMBERS.forEach(
        (name, call) ->
            assertThat(call.apply(a, b).digest())
                .as(name)
                .isEqualTo(
                    rounded(call.apply(a.cast(INT32), b.cast(INT32)), INT32, dtype).digest()));
  }

  @Test
  void aNumberInArithmeticIsNotRoundedTo16Bits() {
    Tensor x = k.constant(1, Shape.of(1), BFLOAT16);

    // In bfloat16, 0.999 is 1.
    assertThat(x.sub(0.999).toFloat()).isCloseTo(0.001f, within(4e-6f));
    assertThat(x.rsub(0.999).toFloat()).isCloseTo(-0.001f, within(4e-6f));
    assertThat(x.eq(0.999).toBoolean()).isTrue();
  }

  @Test
  void innerStepsNeitherRoundNorOverflow() {
    Tensor large = k.constant(60_000, Shape.of(3), FLOAT16);
    Tensor steps = k.tensorAs(new float[] {1, 512, 1024}, Shape.of(3), BFLOAT16);

    assertThat(large.mean().toFloat()).isEqualTo(60_000);
    assertThat(large.l2Normalize(0).max().toFloat()).isCloseTo(0.577f, within(1e-3f));
    // The first difference, 511, would be rounded to 512.
    assertThat(steps.diff(0, 2).toFloat()).isEqualTo(1);
  }

  @Test
  void gradientsAreSummedInFloat32() {
    Tensor x = k.constant(1, Shape.of(2), BFLOAT16);
    FusedFunction same = k.fuse((t, none) -> List.of(t.get(0).abs()));
    try (Tape tape = watching(x)) {
      Tensor many = x.gather(k.constant(0, Shape.of(257), INT8), 0);
      Tensor wide = same.apply(List.of(x)).get(0).slice(0, 0, 1).tile(257);
      Tensor again = k.recompute(List.of(x), in -> in.get(0).slice(0, 0, 1).tile(257));
      Tensor loss = k.concat(List.of(many, wide, again), 0).sum();

      // Each share of 257 would be rounded to 256, and their sum is rounded to 772.
      assertThat(tape.gradient(loss, x).toFloatArray()).containsExactly(772, 0);
    }
  }

  @Test
  void aCustomGradientTakesAndGivesTheNarrowDType() {
    Tensor x = k.constant(3, Shape.of(1), FLOAT16);
    try (Tape tape = watching(x)) {
      Tensor y = k.customGradient(List.of(x), x::square, (g, in, out) -> List.of(g.mul(out)));
      Tensor gradient = tape.gradient(y.mul(2), x);

      assertThat(gradient.dtype()).isEqualTo(FLOAT16);
      assertThat(gradient.toFloat()).isEqualTo(18);
    }
  }

  @Test
  void shiftsStayWithinEightBits() {
    Tensor counts = k.tensorAs(new int[] {1, 7, 8, 100}, Shape.of(4), INT8);
    Tensor signed = k.constant(-127, Shape.of(4), INT8);
    Tensor unsigned = signed.cast(UINT8);

    assertThat(signed.bitwiseLeftShift(counts).toIntArray()).containsExactly(2, -128, 0, 0);
    assertThat(signed.bitwiseRightShift(counts).toIntArray()).containsExactly(-64, -1, -1, -1);
    assertThat(unsigned.bitwiseRightShift(counts.cast(UINT8)).toIntArray())
        .containsExactly(64, 1, 0, 0);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16", "INT8", "UINT8"})
  void oneHotAndEyeGiveOnes(DType dtype) {
    Tensor labels = k.tensorAs(new int[] {0, 1}, Shape.of(2), UINT8);

    assertThat(labels.oneHot(2, dtype).digest()).isEqualTo(k.eye(2, dtype).digest());
    assertValues(k.eye(2, dtype), 1, 0, 0, 1);
  }

  @Test
  void copiesKeepThePayloadOfNaN() {
    short[] bits = {0x7c01, (short) 0xfe55, (short) 0x8000};
    Tensor x = k.tensorAs(bits, Shape.of(3), FLOAT16);

    assertThat(x.sort(0).toShortArray()).containsExactly(bits[2], bits[0], bits[1]);
    assertThat(x.unique().values().toShortArray()).containsExactlyInAnyOrder(bits);
    assertThat(x.isNaN().where(x, x.flip()).toShortArray())
        .containsExactly(bits[0], bits[1], bits[0]);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "INT8"})
  void anotherDTypeIsRefusedUnderTheUsersOwn(DType dtype) {
    Tensor a = sample(NarrowCalls.SHAPE, 2, 1, dtype);
    Tensor b = sample(NarrowCalls.SHAPE, 2, 2, dtype.isFloat() ? FLOAT32 : INT32);
    Map<String, BinaryOperator<Tensor>> calls =
        dtype.isFloat() ? NarrowCalls.OF_FLOATS : NarrowCalls.OF_NUMBERS;
    Stream.of(
            "einsum",
            "vecdot",
            "scatterAdd",
            "searchSorted",
            "conv2d",
            "layerNorm",
            "batchNorm",
            "attention",
            "hypot")
        .filter(calls::containsKey)
        .forEach(
            op ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> calls.get(op).apply(a, b))
                    .withMessageStartingWith(op + ": ")
                    .withMessageContaining("is " + b.dtype() + ", expected " + dtype));
  }

  @Test
  void eightBitIntegersRefuseWhatOthersDo() {
    Tensor x = k.constant(1, Shape.of(2), UINT8);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.add(256))
        .withMessage("add: the scalar is 256, expected a value that uint8 holds exactly");
    assertThatIllegalArgumentException()
        .isThrownBy(x::mean)
        .withMessageStartingWith("mean: the tensor's dtype is uint8");
    assertThatThrownBy(() -> x.mod(x.sub(1)))
        .isInstanceOf(ArithmeticException.class)
        .hasMessageStartingWith("mod: ");
  }

  @Test
  void placementsNameTheEngineOnlyWhereItGetsAWidenedCopy() {
    TestEngine copying =
        new TestEngine(true) {
          @Override
          public Object softmax(Operand<Object> x) {
            return allocate(x.dtype(), x.shape());
          }

          @Override
          public Object unary(UnaryOp op, Operand<Object> x) {
            return allocate(x.dtype(), x.shape());
          }

          @Override
          public Object scatterAdd(Operand<Object> x, int[] indices, Operand<Object> updates) {
            return allocate(x.dtype(), x.shape());
          }
        };
    try (Backend backend = copying.open()) {
      Map<String, Map<DType, Placement>> placements = backend.placements();

      assertThat(placements.get("softmax")).containsEntry(BFLOAT16, Placement.ENGINE);
      for (String op : List.of("exp", "scatterAdd")) {
        assertThat(placements.get(op))
            .containsEntry(FLOAT32, Placement.ENGINE)
            .containsEntry(BFLOAT16, Placement.HOST);
      }
    }
  }

  /** The upstream gradients have values that {@code narrow} holds. */
  private List<Tensor> withDerivatives(
      BinaryOperator<Tensor> call, Tensor a, Tensor b, DType narrow) {
    try (Tape outer = watching(a, b);
        Tape inner = watching(a, b)) {
      Tensor y = call.apply(a, b);
      List<Tensor> all = new ArrayList<>(List.of(y));
      if (y.dtype().isFloat()) {
        List<Tensor> sources = List.of(a, b);
        Tensor upstream = sample(y.shape(), 1, 3, narrow).cast(y.dtype());
        List<Tensor> first = inner.gradients(List.of(y), sources, List.of(upstream));
        Tensor direction = sample(a.shape(), 1, 4, narrow).cast(a.dtype());
        all.addAll(first);
        all.addAll(outer.gradients(first, sources, List.of(direction, direction)));
      }
      return all;
    }
  }

  private static Tensor rounded(Tensor y, DType wide, DType narrow) {
    return y.dtype() == wide ? y.cast(narrow) : y;
  }

  private Tensor sample(Shape shape, double bound, long seed, DType dtype) {
    double[] values = new SplittableRandom(seed).doubles(shape.size(), -bound, bound).toArray();
    return k.tensor(values, shape).cast(dtype);
  }
}
