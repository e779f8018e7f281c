package org.isotensor.internal.host;

import org.isotensor.CrossEntropyOptions;
import org.isotensor.DType;
import org.isotensor.Tensor;

/** The part of {@link KernelDigests} for the normalizations and the losses. */
final class NormalizationDigests {
  private NormalizationDigests() {}

  static void note(KernelDigests d) {
    // More than one block, with short and long sets, and chains that end early and late.
    ofRows(d, d.spread(135, 257));
    ofRows(d, d.withTraps(40, 9));
    ofPlanes(d, d.spread(35, 4, 259));
    ofPlanes(d, d.spread(2, 2, 4099).add(100));
    ofClasses(d, d.spread(60, 300, 1));
    ofClasses(d, d.withTraps(9, 5, 7));
  }

  private static void ofRows(KernelDigests d, Tensor x) {
    Tensor scale = d.spread(x.shape().dim(1));
    d.noteWithGradients(
        "affine layerNorm",
        t -> t.get(0).layerNorm(t.get(1), t.get(2), 1e-5),
        x,
        scale,
        scale.neg());
    d.noteWithGradients("rmsNorm", t -> t.get(0).rmsNorm(t.get(1), 1e-5), x, scale);
  }

  private static void ofPlanes(KernelDigests d, Tensor x) {
    Tensor scale = d.spread(x.shape().dim(1));
    Tensor[] operands = {x, scale, scale.neg()};
    d.noteWithGradients("groupNorm", t -> t.get(0).groupNorm(2, t.get(1), t.get(2), 0), operands);
    d.noteWithGradients(
        "batchNorm", t -> t.get(0).batchNorm(t.get(1), t.get(2), 1e-5).output(), operands);
    d.note("batchNorm's variance", () -> x.batchNorm(scale, scale, 0).variance());
    d.note("batchNorm by statistics", () -> x.batchNorm(scale, scale, scale, scale.abs(), 1e-5));
  }

  private static void ofClasses(KernelDigests d, Tensor x) {
    long lines = x.shape().size() / x.shape().dim(1);
    Tensor labels = d.k.range(0, lines, 1, DType.INT32).mod(5).reshape(x.shape().dim(0), -1);
    CrossEntropyOptions each =
        CrossEntropyOptions.defaults().withReduction(CrossEntropyOptions.Reduction.NONE);
    d.noteWithGradients("softmax", t -> t.get(0).softmax(1), x);
    d.noteWithGradients("logSoftmax", t -> t.get(0).logSoftmax(1), x);
    d.noteWithGradients("crossEntropy", t -> t.get(0).crossEntropy(labels, each), x);
    d.noteWithGradients(
        "smooth crossEntropy", t -> t.get(0).crossEntropy(labels, each.withSmoothing(0.1)), x);
  }
}
