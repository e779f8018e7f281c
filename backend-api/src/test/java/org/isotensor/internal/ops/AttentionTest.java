package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.function.Consumer;
import org.isotensor.AttentionOptions;
import org.isotensor.Backend;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.RopeOptions;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the kit cannot see: the bits of the fixed arithmetic, and what is allocated. */
class AttentionTest extends CoreTestBase {
  private static final AttentionOptions PLAIN = AttentionOptions.defaults();
  private static final AttentionOptions CAUSAL = PLAIN.withCausal();
  private static final RopeOptions ROPE = RopeOptions.defaults();

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void decodingGivesTheBitsOfTheFullPass(DType dtype) {
    Tensor q = random(4, 300, 8).cast(dtype);
    Tensor keys = random(2, 300, 8).cast(dtype);
    Tensor values = random(2, 300, 8).cast(dtype);
    Tensor full = q.rope(ROPE).attention(keys, values, CAUSAL);

    for (int i : new int[] {0, 1, 31, 32, 255, 256, 299}) {
      Tensor query = q.slice(1, i, i + 1).rope(ROPE.withOffset(i));
      Tensor step = query.attention(keys.slice(1, 0, i + 1), values.slice(1, 0, i + 1));

      assertSameBits(step, full.slice(1, i, i + 1));
      assertSameBits(step, query.attention(keys, values, PLAIN.withCausal(i)));
    }
  }

  @Test
  void appendingHiddenKeysChangesNoBitOfTheResultOrTheGradients() {
    Tensor q = random(2, 70, 8);
    Tensor keys = random(2, 250, 8);
    Tensor values = random(2, 250, 8);
    Tensor upstream = random(2, 70, 8);
    Tensor rubbish = k.constant(Double.NaN, Shape.of(2, 300, 8));
    AttentionOptions masked = PLAIN.withMask(k.range(0, 550, 1, DType.INT32).lt(250));
    try (Tape tape = watching(q, keys, values)) {
      Tensor plain = q.attention(keys, values);
      Tensor longer = q.attention(keys.concat(1, rubbish), values.concat(1, rubbish), masked);

      assertSameBits(longer, plain);
      for (Tensor source : List.of(q, keys, values)) {
        assertSameBits(
            tape.gradients(List.of(longer), List.of(source), List.of(upstream)).get(0),
            tape.gradients(List.of(plain), List.of(source), List.of(upstream)).get(0));
      }
    }
  }

  @Test
  void followsTheStatedArithmetic() {
    Tensor q = random(5, 300);
    Tensor keys = random(600, 300);
    Tensor values = random(600, 7);
    Tensor scores = q.mul(0.1).matmul(keys.transpose());
    Tensor powers = scores.sub(scores.maxKeepDims(1)).exp();

    assertSameBits(
        q.attention(keys, values, PLAIN.withScale(0.1)),
        powers.matmul(values).div(powers.sumKeepDims(1)));
  }

  @Test
  void aFusedProjectionIsReadInPlaceAndNothingIsMovedAfterwards() {
    Tensor fused = random(2, 50, 3 * 64);
    Tensor upstream = random(2, 50, 64);
    Tensor mask = random(2, 1, 1, 50).gt(-1);
    List<Tensor> parts = fused.split(2, 3);
    long part = upstream.shape().size();
    long before = engine.elementsAllocated.get();
    try (Tape tape = watching(parts.toArray(Tensor[]::new))) {
      List<Tensor> heads =
          parts.stream().map(x -> x.reshape(2, 50, 4, 16).transpose(0, 2, 1, 3)).toList();
      Tensor joined =
          heads
              .get(0)
              .rope(ROPE)
              .attention(heads.get(1), heads.get(2), CAUSAL.withMask(mask))
              .transpose(0, 2, 1, 3)
              .reshape(2, 50, 64);
      joined.withHandle(Object.class, handle -> handle);
      tape.gradients(List.of(joined), parts, List.of(upstream))
          .forEach(gradient -> gradient.withHandle(Object.class, handle -> handle));
    }

    long rotated = 2 * part;
    long resultAndLogSums = part + part / 16;
    assertThat(engine.elementsAllocated.get() - before)
        .isEqualTo(rotated + resultAndLogSums + 3 * part);
  }

  @Test
  void aMaskThatIsAViewAlongSeveralBatchAxesIsNotExpanded() {
    Tensor x = random(3, 2, 1, 100, 2);
    Tensor mask = random(3, 1, 1, 1, 100).broadcastTo(Shape.of(3, 2, 1, 100, 100));
    long before = engine.elementsAllocated.get();
    try (Tape tape = watching(x)) {
      tape.gradient(x.attention(x, x, PLAIN.withMask(mask)).sum(), x);
    }

    assertThat(engine.elementsAllocated.get() - before).isLessThan(mask.shape().size() / 2);
  }

  @Test
  void noBitDependsOnWhetherAMaskThatIsAViewWasCopied() {
    List<Tensor> ofView = twoDerivativesWithAMask(view -> {});
    List<Tensor> ofCopy = twoDerivativesWithAMask(view -> view.withHandle(Object.class, h -> h));

    for (int i = 0; i < ofView.size(); i++) {
      assertSameBits(ofView.get(i), ofCopy.get(i));
    }
  }

  /** The slice gives x a share that waits, which slices for the mask's sake would disturb. */
  private List<Tensor> twoDerivativesWithAMask(Consumer<Tensor> beforehand) {
    Tensor x = k.randomNormal(Shape.of(3, 2, 2, 2, 5, 4), 0, 1, Seed.of(1));
    Tensor bias = k.randomNormal(Shape.of(2, 2, 3, 1, 5, 5), 0, 1, Seed.of(2));
    try (Tape outer = watching(x, bias);
        Tape inner = watching(x, bias)) {
      Tensor mask = bias.transpose(2, 1, 0, 3, 4, 5);
      beforehand.accept(mask);
      Tensor y = x.attention(x, x, PLAIN.withMask(mask));
      Tensor loss = y.square().sum().add(x.slice(0, 0, 2).sin().sum());
      List<Tensor> first = inner.gradients(loss, List.of(x, bias));
      Tensor penalty = first.get(0).square().sum().add(first.get(1).square().sum());
      List<Tensor> second = outer.gradients(penalty, List.of(x, bias));
      return List.of(y, first.get(0), first.get(1), second.get(0), second.get(1));
    }
  }

  @Test
  void aStepCopiesNothingOfItsCache() {
    TestEngine rewriting =
        new TestEngine(false) {
          @Override
          public boolean canRewrite(Object handle) {
            return true;
          }
        };
    try (Backend b = rewriting.open()) {
      Tensor row = b.constant(1, Shape.of(2, 1, 16));
      Variable cache = b.createVariable(new float[2 * 1000 * 16], Shape.of(2, 1000, 16));
      long before = rewriting.elementsAllocated.get();
      for (int position = 500; position < 503; position++) {
        cache.assignSlice(1, position, row);
        try (Scope unused = b.scope()) {
          Tensor filled = cache.value().slice(1, 0, position + 1);
          row.attention(filled, filled);
        }
      }

      assertThat(rewriting.elementsAllocated.get() - before).isLessThan(1000);
    }
  }

  @Test
  void badOptionsNameTheirCause() {
    Tensor x = random(3, 4);
    Tensor closed = x.gt(0);
    closed.close();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> PLAIN.withScale(Double.NaN))
        .withMessageStartingWith("attention: scale is NaN");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.attention(x, x, PLAIN.withMask(random(3).cast(DType.INT32))))
        .withMessageStartingWith("attention: the dtype of mask is int32");
    assertThatIllegalStateException()
        .isThrownBy(() -> x.attention(x, x, PLAIN.withMask(closed)))
        .withMessageStartingWith("attention: mask");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ROPE.withBase(0))
        .withMessageStartingWith("rope: base is 0.0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ROPE.withFrequencies(1, Double.POSITIVE_INFINITY))
        .withMessageStartingWith("rope: a frequency is Infinity");
  }

  @Test
  void optionsAreValues() {
    assertThat(PLAIN.withScale(2).withCausal())
        .isEqualTo(CAUSAL.withScale(2))
        .hasSameHashCodeAs(CAUSAL.withScale(2))
        .isNotEqualTo(PLAIN.withScale(2));
    assertThat(ROPE.withBase(5).withFrequencies(1, 2))
        .isEqualTo(ROPE.withFrequencies(1, 2))
        .hasSameHashCodeAs(ROPE.withFrequencies(1, 2));
    assertThat(ROPE.withFrequencies(1, 2).withBase(100).frequencies(4)).containsExactly(1, 0.1);
  }

  private Tensor random(long... dims) {
    return k.randomNormal(Shape.of(dims), 0, 1);
  }

  private static void assertSameBits(Tensor actual, Tensor expected) {
    assertThat(actual.cast(DType.FLOAT64).toDoubleArray())
        .doesNotContain(Double.NaN)
        .isEqualTo(expected.cast(DType.FLOAT64).toDoubleArray());
  }
}
