package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.FLOAT32;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What tapes keep of 16-bit floats, and what needs no widened copy of them. */
class NarrowMemoryTest extends CoreTestBase {
  @Test
  void aTapeKeepsHalfOfAPerceptron() {
    assertKeepsHalf(
        Shape.of(32, 64),
        x ->
            dense(dense(dense(x).relu()).gelu())
                .crossEntropy(k.constant(1, Shape.of(32), DType.UINT8)));
  }

  @Test
  void aTapeKeepsHalfOfAConvolutionalNetwork() {
    ConvolutionOptions padded = ConvolutionOptions.defaults().withPadding(1);
    assertKeepsHalf(
        Shape.of(2, 4, 16, 16),
        x -> {
          Tensor kernel = weights(x, 4, 4, 3, 3);
          Tensor vector = weights(x, 4);
          Tensor first = x.conv2d(kernel, vector, padded).batchNorm(vector, vector, 1e-5).output();
          return first
              .relu()
              .maxPool2d(Window.of(2, 2))
              .conv2d(kernel, padded)
              .leakyRelu()
              .mean(2, 3);
        });
  }

  @Test
  void aTapeKeepsHalfOfATransformerBlock() {
    assertKeepsHalf(
        Shape.of(32, 64),
        x -> {
          Tensor scale = weights(x, 64);
          Tensor normal = x.layerNorm(scale, scale, 1e-5);
          Tensor queries = heads(dense(normal)).rope(RopeOptions.defaults());
          Tensor attended =
              queries.attention(
                  heads(dense(normal)),
                  heads(dense(normal)),
                  AttentionOptions.defaults().withCausal());
          Tensor sum = x.add(dense(attended.swapAxes(0, 1).reshape(32, 64)));
          Tensor again = sum.rmsNorm(scale, 1e-5);
          return sum.add(dense(dense(again).silu().mul(dense(again))));
        });
  }

  @Test
  void aTapeKeepsNoUnroundedResult() {
    assertKeepsHalf(
        Shape.of(32, 64),
        x -> x.add(1).tanh().add(1).softmax(1).add(1).logSoftmax(0).add(1).exp().add(1));
  }

  @Test
  void elementwiseOperationsAndSumsTakeOnlyTheirResults() {
    Tensor x = k.constant(1, Shape.of(64, 64), BFLOAT16);
    Tensor bytes = x.cast(DType.UINT8);
    long before = engine.elementsAllocated.get();

    List<Tensor> results =
        List.of(
            x.add(x), x.mul(0.3), x.gelu(), x.elu(), x.gt(0), x.sum(0), x.argmax(0), bytes.sum(0));

    // The sum of floats is also there in float32.
    assertThat(engine.elementsAllocated.get() - before)
        .isEqualTo(results.stream().mapToLong(y -> y.shape().size()).sum() + 64);
  }

  @Test
  void attentionCopiesNeitherACacheNorABroadcastMask() {
    Tensor cache = k.constant(1, Shape.of(2, 512, 16), BFLOAT16).slice(1, 0, 300);
    Tensor mask = k.constant(0, Shape.of(300), BFLOAT16).broadcastTo(Shape.of(2, 8, 300));
    Tensor queries = k.constant(1, Shape.of(2, 8, 16), BFLOAT16);
    long before = engine.elementsAllocated.get();

    Tensor y = queries.attention(cache, cache, AttentionOptions.defaults().withMask(mask));

    assertThat(engine.elementsAllocated.get() - before).isLessThan(4 * y.shape().size());
    assertThat(y.toFloatArray()).containsOnly(1);
  }

  /** Up to 2,048 rows are few enough for a scatter in place. */
  @ParameterizedTest
  @ValueSource(ints = {2047, 2049})
  void aVariableSumsRepeatedUpdatesInFloat32(int count) {
    TestEngine rewritable =
        new TestEngine(false) {
          @Override
          public boolean canRewrite(Object handle) {
            return true;
          }
        };
    try (Backend backend = rewritable.open()) {
      Variable table = backend.declareVariable(Shape.of(2, 1 << 16, 2), BFLOAT16, null);
      try (Tensor ones = backend.constant(1, table.shape(), BFLOAT16)) {
        table.assign(ones);
      }
      Tensor indices = backend.constant(3, Shape.of(count), DType.INT8);
      Tensor updates = backend.constant(1, Shape.of(2, count, 2), BFLOAT16);
      Tensor one = updates.slice(1, 0, 1).add(0);
      long before = rewritable.elementsAllocated.get();

      table.scatterAdd(indices, updates, 1);
      table.assignSlice(1, 4, one.add(4));
      table.assignAdd(one);

      long allocated = rewritable.elementsAllocated.get() - before;
      assertThat(allocated).isEqualTo(4 + (count > 2048 ? table.shape().size() : 0));
      assertThat(table.value().slice(1, 2, 5).toFloatArray())
          .containsExactly(2, 2, 2048, 2048, 6, 6, 2, 2, 2048, 2048, 6, 6);
    }
  }

  private void assertKeepsHalf(Shape input, UnaryOperator<Tensor> model) {
    assertThat((double) keptBytes(input, BFLOAT16, model) / keptBytes(input, FLOAT32, model))
        .isBetween(0.4, 0.52);
  }

  private long keptBytes(Shape input, DType dtype, UnaryOperator<Tensor> model) {
    long before = k.liveBytes();
    try (Tape tape = k.tape()) {
      try (Scope unused = k.scope()) {
        Tensor x = k.constant(0.5, input, dtype);
        tape.watch(x);
        model.apply(x).close();
      }
      return k.liveBytes() - before;
    }
  }

  /** They come from {@code x}, so that the tape follows them. */
  private static Tensor weights(Tensor x, long... dims) {
    return x.reshape(-1).slice(0, 0, 1).add(x.backend().constant(0, Shape.of(dims), x.dtype()));
  }

  private static Tensor dense(Tensor x) {
    return x.linear(weights(x, 64, 64), weights(x, 64));
  }

  private static Tensor heads(Tensor x) {
    return x.reshape(32, 2, 32).swapAxes(0, 1);
  }
}
