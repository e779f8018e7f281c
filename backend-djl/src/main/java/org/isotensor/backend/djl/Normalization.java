package org.isotensor.backend.djl;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.pytorch.engine.PtNDArray;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Locale;
import org.isotensor.Shape;
import org.isotensor.spi.Norm;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * Layer, group and batch norm in float32. PyTorch's kernels lose a set that lies far from 0 or
 * whose squares are out of range, which shows in its statistics. Such a call is left to the host,
 * and so is float64, whose bound has no room for a rounded mean.
 */
interface Normalization extends DjlKernels {
  /** Batch norm goes forward in steps: PyTorch's kernel finds its statistics without vectors. */
  Script NORMS =
      new Script(
          """
          def layer(self: __torch__.Script, x: Tensor, scale: Tensor, bias: Tensor, groups: int,
              epsilon: float) -> Tuple[Tensor, Tensor, Tensor]:
            y, mean, inverse = torch.native_layer_norm(
              torch.squeeze(x, 2), [torch.size(x, 1)], scale, bias, epsilon)
            return (torch.unsqueeze(y, 2), torch.flatten(mean), torch.flatten(inverse))
          def layer_gradient(self: __torch__.Script, g: Tensor, x: Tensor, scale: Tensor,
              mean: Tensor, inverse: Tensor, run: int) -> Tuple[Tensor, Tensor, Tensor]:
            upstream, rows, dims = (torch.squeeze(g, 2), torch.squeeze(x, 2), [torch.size(x, 1)])
            n = torch.size(x, 0)
            short = torch.le(n, run)
            dx, dscale, dbias = torch.native_layer_norm_backward(
              upstream, rows, dims, mean, inverse, scale, scale, [True, short, short])
            if torch.gt(n, run):
              dscale, dbias = (torch.zeros_like(scale), torch.zeros_like(scale))
              for i in range(0, n, run):
                end = torch.add(i, run)
                _, of_scale, of_bias = torch.native_layer_norm_backward(
                  torch.slice(upstream, 0, i, end), torch.slice(rows, 0, i, end), dims,
                  torch.slice(mean, 0, i, end), torch.slice(inverse, 0, i, end), scale, scale,
                  [False, True, True])
                dscale, dbias = (torch.add_(dscale, of_scale), torch.add_(dbias, of_bias))
            return (torch.unsqueeze(dx, 2), dscale, dbias)
          def group(self: __torch__.Script, x: Tensor, scale: Tensor, bias: Tensor, groups: int,
              epsilon: float) -> Tuple[Tensor, Tensor, Tensor]:
            n, channels, plane = torch.size(x)
            y, mean, inverse = torch.native_group_norm(
              x, scale, bias, n, channels, plane, groups, epsilon)
            return (y, torch.flatten(mean), torch.flatten(inverse))
          def group_gradient(self: __torch__.Script, g: Tensor, x: Tensor, scale: Tensor,
              mean: Tensor, inverse: Tensor, groups: int) -> Tuple[Tensor, Tensor, Tensor]:
            n, channels, plane = torch.size(x)
            return torch.native_group_norm_backward(
              g, x, mean, inverse, scale, n, channels, plane, groups, [True, True, True])
          def batch(self: __torch__.Script, x: Tensor, scale: Tensor, bias: Tensor, run: int,
              epsilon: float) -> Tuple[Tensor, Tensor, Tensor, Tensor]:
            n, channels, plane = torch.size(x)
            count = float(torch.mul(n, plane))
            mean = torch.div_(torch.sum(x, [0, 2], True), count)
            y = torch.sub(x, mean)
            residue = torch.div_(torch.sum(y, [0, 2], True), count)
            norms = torch.linalg_vector_norm(torch.view(y, [n, channels, -1, run]), 2, [3])
            variance = torch.div_(torch.sum(torch.square_(norms), [0, 2], True), count)
            variance = torch.relu_(torch.addcmul_(variance, residue, residue, value=-1))
            inverse = torch.rsqrt_(torch.add(variance, epsilon))
            factor = torch.mul(inverse, torch.unsqueeze(scale, 1))
            shift = torch.addcmul(torch.unsqueeze(bias, 1), residue, factor, value=-1)
            y = torch.add_(torch.mul_(y, factor), shift)
            mean = torch.add_(mean, residue)
            return (y, torch.flatten(mean), torch.flatten(inverse), torch.flatten(variance))
          def batch_gradient(self: __torch__.Script, g: Tensor, x: Tensor, scale: Tensor,
              mean: Tensor, inverse: Tensor, groups: int) -> Tuple[Tensor, Tensor, Tensor]:
            return torch.native_batch_norm_backward(
              g, x, scale, None, None, mean, inverse, True, 0., [True, True, True])
          """);

  /** The cube of a deviation between this and its inverse is in range. So is a scale over it. */
  float LARGEST = 0x1p30f;

  // Below these, the host is faster: at batch norm, and at its gradient.
  int SHORTEST_RUN = 128;
  int SMALLEST_BATCH = 1 << 18;
  int SMALLEST_PLANE = 16;

  @Override
  default @Nullable List<DjlTensor> normalize(
      Operand<DjlTensor> x, List<Operand<DjlTensor>> affine, Norm norm) {
    boolean isBatch = norm.kind() == Norm.Kind.BATCH;
    long run = isBatch ? runIn(x.shape().dim(2)) : 0;
    if ((isBatch && (run < SHORTEST_RUN || x.shape().size() < SMALLEST_BATCH))
        || !suits(x, affine, norm)) {
      return null;
    }
    return attemptAll(
        FLOAT32,
        s -> {
          List<PtNDArray> results =
              NORMS.run(
                  s,
                  method(norm),
                  input(x),
                  input(affine.get(0)),
                  input(affine.get(1)),
                  isBatch ? run : norm.groups(),
                  norm.epsilon());
          return areOrdinary(results.get(1), results.get(2), norm) ? results : null;
        });
  }

  @Override
  default @Nullable List<DjlTensor> normalizeGradient(
      Operand<DjlTensor> upstream,
      Operand<DjlTensor> x,
      List<Operand<DjlTensor>> affine,
      Norm.Statistics<DjlTensor> statistics,
      Norm norm) {
    PtNDArray means = input(statistics.means());
    PtNDArray inverses = input(statistics.inverseDeviations());
    if ((norm.kind() == Norm.Kind.BATCH && x.shape().dim(2) < SMALLEST_PLANE)
        || !suits(x, affine, norm)
        || drifts(x.shape(), norm)
        || !areOrdinary(means, inverses, norm)) {
      return null;
    }
    return attemptAll(
        FLOAT32,
        s ->
            NORMS.run(
                s,
                method(norm) + "_gradient",
                input(upstream),
                input(x),
                input(affine.get(0)),
                means,
                inverses,
                norm.kind() == Norm.Kind.LAYER ? Softmax.SAFE_GRADIENT_TERMS : norm.groups()));
  }

  /** Returns the longest divisor of a plane whose squares PyTorch can add in one go. */
  private static long runIn(long plane) {
    long run = Math.min(plane, (long) Softmax.SAFE_TERMS * Softmax.ROW_LANES);
    while (plane % run != 0) {
      run--;
    }
    return run;
  }

  private static String method(Norm norm) {
    return norm.kind().name().toLowerCase(Locale.ROOT);
  }

  private static boolean suits(Operand<DjlTensor> x, List<Operand<DjlTensor>> affine, Norm norm) {
    return Script.IS_TESTED
        && x.dtype() == FLOAT32
        && affine.size() == 2
        && (norm.kind() == Norm.Kind.LAYER || (x.shape().dim(2) > 1 && isModerate(affine.get(0))));
  }

  /**
   * The backward kernels add float32 in sequence: along a row or a plane, and but for batch norm
   * down the entries. Layer norm is given those in runs.
   */
  private static boolean drifts(Shape x, Norm norm) {
    long terms = Softmax.SAFE_GRADIENT_TERMS;
    return switch (norm.kind()) {
      case LAYER, RMS -> x.dim(1) > terms * Softmax.ROW_LANES || x.dim(0) > terms * terms;
      case GROUP -> x.dim(2) > terms * Softmax.ROW_LANES || x.dim(0) > terms;
      case BATCH -> x.dim(2) > terms * Softmax.ROW_LANES;
    };
  }

  private static boolean isModerate(Operand<DjlTensor> scale) {
    for (float value : floats(input(scale))) {
      if (!(Math.abs(value) <= LARGEST)) {
        return false;
      }
    }
    return true;
  }

  /** The error grows with a mean's distance from 0, and but for batch norm with its square. */
  private static boolean areOrdinary(PtNDArray means, PtNDArray inverseDeviations, Norm norm) {
    float farthest = norm.kind() == Norm.Kind.BATCH ? 16 : 4;
    float[] centres = floats(means);
    float[] inverses = floats(inverseDeviations);
    for (int i = 0; i < centres.length; i++) {
      float inverse = inverses[i];
      if (!(Math.abs(centres[i]) * inverse <= farthest)
          || inverse > LARGEST
          || inverse < 1 / LARGEST) {
        return false;
      }
    }
    return true;
  }

  private static float[] floats(PtNDArray vector) {
    float[] values = new float[(int) vector.size()];
    DjlTensor.elementsOf(vector, FLOAT32).read(0, FloatBuffer.wrap(values));
    return values;
  }
}
