package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;
import static org.isotensor.backend.djl.DjlTensor.typeOf;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** Softmax and its logarithm along axis 1, cross-entropy, and their gradients. */
interface Softmax extends DjlKernels {
  /** The most float32 terms that one accumulator can add within 1e-5 of their magnitudes. */
  int SAFE_TERMS = 128;

  /** The same for gradients, whose bound is ten times as wide. */
  int SAFE_GRADIENT_TERMS = 10 * SAFE_TERMS;

  /** The fewest accumulators that PyTorch spreads a contiguous row over. */
  int ROW_LANES = 8;

  /** Each squeezes away a trailing axis of 1, as {@link #alongRows} does. */
  Script SOFTMAXES =
      new Script(
          """
          def gradient(self: __torch__.Script, g: Tensor, y: Tensor, log: bool) -> Tensor:
            rows, upstream = (torch.squeeze(y, 2), torch.squeeze(g, 2))
            if log:
              dx = torch._log_softmax_backward_data(upstream, rows, 1, ops.prim.dtype(y))
            else:
              dx = torch._softmax_backward_data(upstream, rows, 1, ops.prim.dtype(y))
            return torch.view_as(dx, y)
          def loss(self: __torch__.Script, x: Tensor, labels: Tensor, smoothing: float,
              drifts: bool) -> Tensor:
            y = torch.view_as(torch.log_softmax(torch.squeeze(x, 2), 1), x)
            loss = torch.neg_(torch.gather(y, 1, torch.clamp_min(labels, 0)))
            if torch.gt(smoothing, 0.):
              loss = torch.mul_(loss, torch.sub(1., smoothing))
              loss = torch.sub_(loss, torch.mul_(torch.mean(y, [1], True), smoothing))
            if drifts:
              loss = torch.add_(loss, torch.log_(torch.sum(torch.exp_(y), [1], True)))
            return torch.squeeze(torch.masked_fill_(loss, torch.lt(labels, 0), 0), 1)
          def loss_gradient(self: __torch__.Script, g: Tensor, x: Tensor, labels: Tensor,
              smoothing: float, drifts: bool, ignores: bool) -> Tensor:
            upstream = torch.unsqueeze(g, 1)
            dx = torch.view_as(torch.softmax(torch.squeeze(x, 2), 1), x)
            if drifts:
              dx = torch.div_(dx, torch.sum(dx, [1], True))
            if torch.gt(smoothing, 0.):
              dx = torch.sub_(dx, torch.div(smoothing, float(torch.size(x, 1))))
            own = torch.full_like(upstream, torch.sub(smoothing, 1.))
            dx = torch.mul_(torch.scatter_add_(dx, 1, torch.clamp_min(labels, 0), own), upstream)
            if ignores:
              dx = torch.masked_fill_(dx, torch.lt(labels, 0), 0)
            return dx
          """);

  @Override
  default DjlTensor softmax(Operand<DjlTensor> x) {
    return alongRows(
        x,
        rows -> {
          PtNDArray y = JniUtils.softmax(rows, 1, typeOf(x.dtype()));
          return drifts(x, SAFE_TERMS) ? y.divi(total(y)) : y;
        });
  }

  @Override
  default DjlTensor logSoftmax(Operand<DjlTensor> x) {
    return alongRows(
        x,
        rows -> {
          PtNDArray y = JniUtils.logSoftmax(rows, 1, typeOf(x.dtype()));
          return drifts(x, SAFE_TERMS) ? y.subi(total(y.exp()).log()) : y;
        });
  }

  @Override
  default @Nullable DjlTensor softmaxGradient(
      Operand<DjlTensor> upstream, Operand<DjlTensor> y, boolean log) {
    return Script.IS_TESTED && !drifts(y, SAFE_GRADIENT_TERMS)
        ? compute(
            y.dtype(), s -> SOFTMAXES.run(s, "gradient", input(upstream), input(y), log).get(0))
        : null;
  }

  @Override
  default @Nullable DjlTensor crossEntropy(Operand<DjlTensor> x, int[] labels, double smoothing) {
    // With nothing left for the label's own class, a logit of -inf there would give NaN.
    if (!Script.IS_TESTED || smoothing == 1) {
      return null;
    }
    boolean drifts = drifts(x, SAFE_TERMS);
    return compute(
        x.dtype(),
        s -> SOFTMAXES.run(s, "loss", input(x), upload(s, labels, x), smoothing, drifts).get(0));
  }

  @Override
  default @Nullable DjlTensor crossEntropyGradient(
      Operand<DjlTensor> upstream, Operand<DjlTensor> x, int[] labels, double smoothing) {
    if (!Script.IS_TESTED) {
      return null;
    }
    return compute(
        x.dtype(),
        s ->
            SOFTMAXES
                .run(
                    s,
                    "loss_gradient",
                    input(upstream),
                    input(x),
                    upload(s, labels, x),
                    smoothing,
                    drifts(x, SAFE_GRADIENT_TERMS),
                    Arrays.stream(labels).anyMatch(label -> label < 0))
                .get(0));
  }

  private static PtNDArray upload(Steps steps, int[] labels, Operand<DjlTensor> x) {
    return Steps.reshape(steps.indices(labels), x.shape().dim(0), 1, x.shape().dim(2));
  }

  /**
   * Unlike sum, both softmaxes add float32 in sequence, so a long axis must be normalised again.
   */
  private static boolean drifts(Operand<DjlTensor> x, int safeTerms) {
    int accumulators = x.shape().dim(2) == 1 ? ROW_LANES : 1;
    return x.dtype() == DType.FLOAT32 && x.shape().dim(1) > (long) safeTerms * accumulators;
  }

  private static PtNDArray total(PtNDArray x) {
    return JniUtils.sum(x, new long[] {1}, true);
  }

  /** Softmax is several times faster along the last axis, which a trailing axis of 1 hides. */
  private DjlTensor alongRows(Operand<DjlTensor> x, UnaryOperator<PtNDArray> kernel) {
    long[] dims = x.shape().toLongArray();
    return compute(
        x.dtype(),
        s ->
            dims[2] == 1
                ? Steps.reshape(kernel.apply(Steps.reshape(input(x), dims[0], dims[1])), dims)
                : kernel.apply(input(x)));
  }
}
