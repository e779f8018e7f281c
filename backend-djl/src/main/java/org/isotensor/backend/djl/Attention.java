package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.pytorch.engine.PtNDArray;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.spi.AttentionInputs;
import org.isotensor.spi.Heads;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * Attention, by PyTorch's flash kernels. They can spread a hidden NaN, so each script also returns
 * a sum of its results, and the host runs a call for which that is not finite. They always get a
 * mask, since without one they can drop a NaN score.
 */
interface Attention extends DjlKernels {
  /**
   * The backward kernel's weights are {@code exp(score - logSum)}, which is off by the rounding of
   * the logarithm. A row in which every key has a large mask would get weights of 1.
   */
  double LARGEST_LOG_SUM = 256;

  Script FLASH =
      new Script(
          """
          def view(self: __torch__.Script, sources: List[Tensor], layouts: List[int], i: int) -> Tensor:
            at = 9 * i
            offset = torch.storage_offset(sources[i]) + layouts[at + 8]
            return torch.as_strided(sources[i], layouts[at:at + 4], layouts[at + 4:at + 8], offset)
          def per_head(self: __torch__.Script, x: Tensor, q: Tensor) -> Tensor:
            group = torch.size(q, 1) // torch.size(x, 1)
            if group > 1:
              x = torch.repeat_interleave(x, group, 1)
            return x
          def per_key_head(self: __torch__.Script, gradient: Tensor, k: Tensor) -> Tensor:
            x = torch.transpose(gradient, 1, 2)
            if torch.size(x, 2) > torch.size(k, 1):
              x = torch.sum(torch.unflatten(x, 2, [torch.size(k, 1), -1]), [3])
            return torch.contiguous(x)
          def mask(self: __torch__.Script, sources: List[Tensor], layouts: List[int], i: int) -> Tensor:
            if len(sources) == i:
              return torch.new_zeros(sources[0], [1, torch.size(self.view(sources, layouts, 1), 2)])
            given = torch.contiguous(self.view(sources, layouts, i))
            if ops.prim.dtype(given) == ops.prim.dtype(sources[0]):
              return given
            return torch.masked_fill_(torch.new_full(sources[0], torch.size(given), float("-inf")), given, 0.0)
          def attend(self: __torch__.Script, sources: List[Tensor], layouts: List[int], causal: bool, scale: float, folded: bool, stored: List[int]) -> Tuple[Tensor, Tensor, Tensor]:
            q = self.view(sources, layouts, 0)
            k = self.view(sources, layouts, 1)
            v = self.view(sources, layouts, 2)
            y, sums = torch._scaled_dot_product_flash_attention_for_cpu(q, self.per_head(k, q), self.per_head(v, q), 0.0, causal, attn_mask=self.mask(sources, layouts, 3), scale=scale)
            if not folded:
              y = torch.transpose(y, 1, 2)
              sums = torch.transpose(sums, 1, 2)
            y = torch.view(torch.contiguous(y), stored)
            sums = torch.view(torch.contiguous(sums), stored[0:3])
            return (y, sums, torch.add_(torch.sum(y), torch.sum(sums)))
          def differentiate(self: __torch__.Script, sources: List[Tensor], layouts: List[int], causal: bool, scale: float, y: Tensor, sums: Tensor) -> Tuple[Tensor, Tensor, Tensor, Tensor]:
            q = self.view(sources, layouts, 0)
            k = self.view(sources, layouts, 1)
            v = self.view(sources, layouts, 2)
            upstream = self.view(sources, layouts, 3)
            dq, dk, dv = torch._scaled_dot_product_flash_attention_for_cpu_backward(upstream, q, self.per_head(k, q), self.per_head(v, q), torch.transpose(y, 1, 2), torch.transpose(sums, 1, 2), 0.0, causal, attn_mask=self.mask(sources, layouts, 4), scale=scale)
            dq = torch.contiguous(torch.transpose(dq, 1, 2))
            dk = self.per_key_head(dk, k)
            dv = self.per_key_head(dv, k)
            return (dq, dk, dv, torch.sum(torch.stack([torch.sum(dq), torch.sum(dk), torch.sum(dv)])))
          def largest(self: __torch__.Script, x: Tensor) -> Tensor:
            return torch.linalg_vector_norm(x, float("inf"))
          """);

  @Override
  default @Nullable List<DjlTensor> attention(AttentionInputs<DjlTensor> inputs) {
    FlashCall call = FlashCall.forward(inputs);
    if (call == null) {
      return null;
    }
    DType dtype = inputs.queries().source().dtype();
    long[] queries = inputs.queries().shape().toLongArray();
    long[] stored = {queries[0], queries[2], queries[1], queries[3]};
    return attemptAll(
        dtype,
        s ->
            ifSafe(
                dtype,
                FLASH.run(
                    s,
                    "attend",
                    call.sources(),
                    call.layouts(),
                    call.isCausal(),
                    inputs.scale(),
                    call.isFolded(),
                    stored)));
  }

  @Override
  default @Nullable List<DjlTensor> attentionGradient(
      AttentionInputs<DjlTensor> inputs,
      Heads<DjlTensor> upstream,
      Operand<DjlTensor> result,
      Operand<DjlTensor> logSums) {
    FlashCall call = FlashCall.backward(inputs, upstream);
    if (call == null) {
      return null;
    }
    DType dtype = result.dtype();
    return attemptAll(
        dtype,
        s ->
            number(dtype, FLASH.run(s, "largest", input(logSums)).get(0)) <= LARGEST_LOG_SUM
                ? ifSafe(
                    dtype,
                    FLASH.run(
                        s,
                        "differentiate",
                        call.sources(),
                        call.layouts(),
                        call.isCausal(),
                        inputs.scale(),
                        input(result),
                        input(logSums)))
                : null);
  }

  private static @Nullable List<PtNDArray> ifSafe(DType dtype, List<PtNDArray> results) {
    int last = results.size() - 1;
    return Double.isFinite(number(dtype, results.get(last))) ? results.subList(0, last) : null;
  }

  private static double number(DType dtype, PtNDArray scalar) {
    return DjlTensor.elementsOf(scalar, dtype).get(0).doubleValue();
  }
}
