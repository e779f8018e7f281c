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
  Script NORMS =
      new Script(
          """
          def layer(self: __torch__.Script, x: Tensor, scale: Tensor, bias: Tensor, groups: int,
              epsilon: float) -> Tuple[Tensor, Tensor, Tensor]:
            y, mean, inverse = torch.native_layer_norm(
              torch.squeeze(x, 2), [torch.size(x, 1)], scale, bias, epsilon)
            return (torch.unsqueeze(y, 2), torch.flatten(mean), torch.flatten(inverse))
          def layer_gradient(self: __torch__.Script, g: Tensor, x: Tensor, scale: Tensor,
              mean: Tensor, inverse: Tensor, groups: int) -> Tuple[Tensor, Tensor, Tensor]:
            dx, dscale, dbias = torch.native_layer_norm_backward(
              torch.squeeze(g, 2), torch.squeeze(x, 2), [torch.size(x, 1)], mean, inverse,
              scale, scale, [True, True, True])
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
          def batch(self: __torch__.Script, x: Tensor, scale: Tensor, bias: Tensor, groups: int,
              epsilon: float) -> Tuple[Tensor, Tensor, Tensor, Tensor]:
            unbiased = torch.zeros_like(scale)
            y, mean, inverse = torch.native_batch_norm(
              x, scale, bias, torch.zeros_like(scale), unbiased, True, 1., epsilon)
            count = float(torch.mul(torch.size(x, 0), torch.size(x, 2)))
            return (y, mean, inverse, torch.mul(unbiased, torch.div(torch.sub(count, 1.), count)))
          def batch_gradient(self: __torch__.Script, g: Tensor, x: Tensor, scale: Tensor,
              mean: Tensor, inverse: Tensor, groups: int) -> Tuple[Tensor, Tensor, Tensor]:
            return torch.native_batch_norm_backward(
              g, x, scale, None, None, mean, inverse, True, 0., [True, True, True])
          """);

  /** The cube of a deviation between this and its inverse is in range. So is a scale over it. */
  float LARGEST = 0x1p30f;

  @Override
  default @Nullable List<DjlTensor> normalize(
      Operand<DjlTensor> x, List<Operand<DjlTensor>> affine, Norm norm) {
    if (!suits(x, affine, norm)) {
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
                  norm.groups(),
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
    if (!suits(x, affine, norm) || drifts(x.shape(), norm) || !areOrdinary(means, inverses, norm)) {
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
                norm.groups()));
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

  /** The backward kernels add float32 in sequence: along a row or a plane, and down the entries. */
  private static boolean drifts(Shape x, Norm norm) {
    long along = x.dim(norm.kind() == Norm.Kind.LAYER ? 1 : 2);
    return along > (long) Softmax.SAFE_GRADIENT_TERMS * Softmax.ROW_LANES
        || (norm.kind() != Norm.Kind.BATCH && x.dim(0) > Softmax.SAFE_GRADIENT_TERMS);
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
