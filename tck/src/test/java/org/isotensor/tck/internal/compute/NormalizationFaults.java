package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.Fault.fault;
import static org.isotensor.tck.WrongKernel.kernel;
import static org.isotensor.tck.WrongKernel.kernelOfSeveral;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.isotensor.BatchNorm;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Norm;
import org.isotensor.spi.Norm.Kind;
import org.isotensor.tck.Fault;
import org.isotensor.tck.WrongKernel;
import org.isotensor.tck.WrongKernel.Call;

/** Engines that get the normalizations and the losses wrong. */
public final class NormalizationFaults {
  private NormalizationFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "16.1",
            "epsilon added to the root",
            normalizing(Kind.RMS, NormalizationFaults::epsilonOutside),
            "rmsNorm",
            "expected 0.5"),
        fault(
            "16.2",
            "the mean of squares less the squared mean",
            normalizing(Kind.GROUP, NormalizationFaults::inOnePass),
            "groupNorm",
            "within"),
        fault(
            "16.3",
            "the unbiased variance",
            normalizing(Kind.BATCH, NormalizationFaults::unbiased),
            "variance",
            "expected 1.0",
            "actual 2.0"),
        fault(
            "16.4",
            "a gradient from the rounded mean, however far from 0",
            kernelOfSeveral("normalizeGradient", FLOAT32, NormalizationFaults::fromStatistics),
            "gradient for operand 0 of layerNorm",
            "within"),
        fault(
            "16.5",
            "only the diagonal of softmax's Jacobian",
            kernel(
                "softmaxGradient",
                FLOAT32,
                c -> c.argument(Boolean.class) ? null : c.x().mul(c.y()).mul(c.y().rsub(1))),
            "gradient for operand 0 of softmax",
            "within"),
        fault(
            "16.6",
            "the logarithm of softmax",
            kernel("crossEntropy", FLOAT32, NormalizationFaults::throughSoftmax),
            "crossEntropy",
            "expected 200.0",
            "actual Infinity"),
        fault(
            "16.7",
            "ignored labels that are multiplied by 0",
            kernel("crossEntropyGradient", FLOAT32, NormalizationFaults::maskedByProduct),
            "gradient for operand 0 of crossEntropy",
            "expected 0.0",
            "actual NaN"));
  }

  private static Supplier<Engine<?>> normalizing(
      Kind kind, BiFunction<Call, Norm, List<Tensor>> formula) {
    return kernelOfSeveral(
        "normalize",
        FLOAT32,
        c ->
            c.argument(Norm.class).kind() == kind
                ? formula.apply(c, c.argument(Norm.class))
                : null);
  }

  private static List<Tensor> epsilonOutside(Call c, Norm norm) {
    Tensor inverse = c.x().square().meanKeepDims(1).sqrt().add(norm.epsilon()).rdiv(1);
    Tensor y = c.x().mul(inverse).mul(c.y().reshape(-1, 1));
    return List.of(y, inverse.mul(0).reshape(-1), inverse.reshape(-1));
  }

  private static List<Tensor> inOnePass(Call c, Norm norm) {
    Shape planes = c.x().shape();
    Tensor sets = c.x().reshape(norm.sets(planes.dim(0)), -1);
    Tensor mean = sets.meanKeepDims(1);
    Tensor inverse = sets.square().meanKeepDims(1).sub(mean.square()).add(norm.epsilon()).rsqrt();
    Tensor z = sets.sub(mean).mul(inverse).reshape(planes);
    Tensor y = z.mul(c.y().reshape(-1, 1)).add(c.z().reshape(-1, 1));
    return List.of(y, mean.reshape(-1), inverse.reshape(-1));
  }

  private static List<Tensor> unbiased(Call c, Norm norm) {
    BatchNorm right = c.x().batchNorm(c.y(), c.z(), norm.epsilon());
    double count = (double) c.x().shape().size() / norm.groups();
    Tensor inverse = right.variance().add(norm.epsilon()).rsqrt();
    return List.of(
        right.output(), right.mean(), inverse, right.variance().mul(count / (count - 1)));
  }

  private static List<Tensor> fromStatistics(Call c) {
    if (c.argument(Norm.class).kind() != Kind.LAYER || c.operands().size() < 4) {
      return null;
    }
    Norm.Statistics<?> statistics = c.argument(Norm.Statistics.class);
    Tensor inverse = WrongKernel.tensor(statistics.inverseDeviations()).reshape(-1, 1, 1);
    Tensor z = c.y().sub(WrongKernel.tensor(statistics.means()).reshape(-1, 1, 1)).mul(inverse);
    Tensor g = c.x().mul(c.z().reshape(-1, 1));
    Tensor dx = g.sub(g.meanKeepDims(1)).sub(z.mul(g.mul(z).meanKeepDims(1))).mul(inverse);
    return List.of(dx, c.x().mul(z).sum(0, 2), c.x().sum(0, 2));
  }

  private static Tensor throughSoftmax(Call c) {
    Tensor x = c.x();
    return x.softmax(1).takeAlongAxis(labels(c, x).maximum(0), 1).log().neg().sum(1);
  }

  private static Tensor maskedByProduct(Call c) {
    Tensor x = c.y();
    Tensor labels = labels(c, x);
    Tensor hot = labels.maximum(0).sum(1).oneHot((int) x.shape().dim(1)).transpose(0, 2, 1);
    Tensor g = c.x().expandDims(1).mul(labels.ge(0).cast(FLOAT32));
    return c.argument(Double.class) > 0 ? null : x.softmax(1).sub(hot).mul(g);
  }

  private static Tensor labels(Call c, Tensor logits) {
    Shape shape = Shape.of(logits.shape().dim(0), 1, logits.shape().dim(2));
    return logits.backend().tensor(c.argument(int[].class), shape);
  }
}
