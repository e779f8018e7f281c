package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.pytorch.engine.PtNDArray;
import java.util.Map;
import java.util.Objects;
import org.isotensor.DType;
import org.isotensor.spi.Operand;

/**
 * Multiplies a few rows by narrow weights, which it widens into one small panel after another. Each
 * thread multiplies the part of a panel that it has just written, while that is in its cache.
 */
final class NarrowWeights {
  /**
   * The elements of a panel for each thread. Smaller ones wait more, and larger ones leave the
   * cache.
   */
  private static final int SHARE = 1 << 18;

  /** PyTorch's numbers for the types. A script may name bfloat16, which DJL cannot. */
  private static final Map<DType, Integer> SCALAR_TYPES =
      Map.of(DType.INT8, 1, DType.FLOAT16, 5, DType.BFLOAT16, 15);

  private static final Script SCRIPT =
      new Script(
          """
          def times(self: __torch__.Script, x: Tensor, bits: Tensor, dtype: int, parts: int, lines: int) -> Tensor:
            rows, depth = torch.size(x)
            out = torch.size(bits, 0)
            weights = torch.empty([0], dtype=dtype)
            weights = torch.set_(weights, bits, 0, [out, depth], [depth, 1])
            columns = torch.expand(torch.t(x), [parts, depth, rows])
            y = torch.new_empty(x, [out, rows])
            panel = torch.new_empty(x, [lines, depth])
            batch = torch.view(panel, [parts, -1, depth])
            for top in range(0, out, lines):
              if top + lines > out:
                panel = torch.narrow(panel, 0, 0, out - top)
                batch = torch.view(panel, [parts, -1, depth])
              height = torch.size(panel, 0)
              panel = torch.copy_(panel, torch.narrow(weights, 0, top, height))
              part = torch.bmm(batch, columns, out=torch.view(torch.narrow(y, 0, top, height), [parts, -1, rows]))
            return torch.contiguous(torch.t(y))
          """);

  private NarrowWeights() {}

  /**
   * Returns {@code x · weightsᵀ}.
   *
   * @param parts the number of threads to use, which divides the rows of the weights
   */
  static PtNDArray times(Steps s, Operand<DjlTensor> x, Operand<DjlTensor> weights, long parts) {
    long half = (weights.shape().dim(0) / parts + 1) / 2;
    long lines = parts * Math.max(1, Math.min(half, SHARE / weights.shape().dim(1)));
    Integer type = Objects.requireNonNull(SCALAR_TYPES.get(weights.dtype()));
    return SCRIPT.run(s, "times", input(x), input(weights), type, parts, lines).get(0);
  }
}
