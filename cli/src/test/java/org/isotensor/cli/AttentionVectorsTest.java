package org.isotensor.cli;

import java.io.IOException;
import java.util.List;
import org.isotensor.AttentionOptions;
import org.isotensor.RopeOptions;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AttentionVectorsTest {
  private static final AttentionOptions PLAIN = AttentionOptions.defaults();
  private static final RopeOptions ROPE = RopeOptions.defaults();

  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesPyTorch(String engine) throws IOException {
    new PyTorchVectors("attention")
        .add("plain", x -> x.get(0).attention(x.get(1), x.get(2)))
        .add("scale", x -> attend(x, PLAIN.withScale(0.9)))
        .add("causal", x -> attend(x, PLAIN.withCausal()))
        .add("offset", x -> attend(x, PLAIN.withCausal(2)))
        .add("grouped", x -> attend(x, PLAIN.withCausal()))
        .add("step", x -> attend(x, PLAIN.withCausal(4)))
        .add("boolMask", x -> attend(x, PLAIN.withMask(x.get(3))))
        .add("additiveMask", x -> attend(x, PLAIN.withMask(x.get(3))))
        .add("rope", x -> x.get(0).rope(ROPE))
        .add(
            "interleaved",
            x -> x.get(0).rope(ROPE.withBase(500).withOffset(1000).withInterleaved(true)))
        .add("frequencies", x -> x.get(0).rope(ROPE.withFrequencies(0.5, 0.03).withOffset(7)))
        .add("block", x -> block(x.get(0)))
        .check(engine);
  }

  private static Tensor attend(List<Tensor> x, AttentionOptions options) {
    return x.get(0).attention(x.get(1), x.get(2), options);
  }

  private static Tensor block(Tensor fused) {
    List<Tensor> heads =
        fused.split(-1, 3).stream().map(x -> x.reshape(2, 5, 2, 4).transpose(0, 2, 1, 3)).toList();
    return heads
        .get(0)
        .rope(ROPE)
        .attention(heads.get(1).rope(ROPE), heads.get(2), PLAIN.withCausal())
        .transpose(0, 2, 1, 3)
        .reshape(2, 5, 8);
  }
}
