package org.isotensor.internal.host;

import org.isotensor.AttentionOptions;
import org.isotensor.RopeOptions;

/** The part of {@link KernelDigests} for attention and rotary positions. */
final class AttentionDigests {
  private static final AttentionOptions PLAIN = AttentionOptions.defaults().withScale(0.01);

  private AttentionDigests() {}

  static void note(KernelDigests d) {
    d.noteWithGradients(
        "causal attention",
        x -> x.get(0).attention(x.get(1), x.get(2), PLAIN.withCausal(230)),
        d.spread(4, 70, 16),
        d.spread(2, 300, 16),
        d.spread(2, 300, 19));
    d.noteWithGradients(
        "masked attention",
        x -> x.get(0).attention(x.get(1), x.get(2), PLAIN.withMask(x.get(3))),
        d.spread(3, 2, 9, 5),
        d.spread(3, 2, 33, 5),
        d.spread(3, 2, 33, 5),
        d.spread(2, 1, 33));
    d.noteWithGradients(
        "attention of special values",
        x -> x.get(0).attention(x.get(1), x.get(2), PLAIN.withCausal()),
        d.withTraps(3, 20, 2),
        d.withTraps(3, 20, 2),
        d.withTraps(3, 20, 2));
    d.note(
        "one step of attention",
        () -> d.spread(6, 1, 32).attention(d.spread(2, 531, 32), d.spread(2, 531, 43), PLAIN));
    for (boolean interleaved : new boolean[] {false, true}) {
      RopeOptions options = RopeOptions.defaults().withOffset(1000).withInterleaved(interleaved);
      d.noteWithGradients("rope", x -> x.get(0).rope(options), d.withTraps(2, 3, 50, 34));
    }
  }
}
