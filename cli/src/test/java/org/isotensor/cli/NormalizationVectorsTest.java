package org.isotensor.cli;

import static org.isotensor.CrossEntropyOptions.Reduction.NONE;
import static org.isotensor.CrossEntropyOptions.Reduction.SUM;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.isotensor.BatchNorm;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The cases of normalization.py. */
class NormalizationVectorsTest {
  private static final CrossEntropyOptions MEAN = CrossEntropyOptions.defaults();
  private static final CrossEntropyOptions WEIGHTED = MEAN.withClassWeights(0.5, 1, 2, 0.25, 3);

  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesPyTorch(String engine) throws IOException {
    new PyTorchVectors("normalization")
        .add("layerNorm", x -> x.get(0).layerNorm(x.get(1), x.get(2), 1e-5))
        .add("plainLayerNorm", x -> x.get(0).layerNorm(-1, 0.1))
        .add("rmsNorm", x -> x.get(0).rmsNorm(x.get(1), 1e-6))
        .add("softmax", x -> x.get(0).softmax(1))
        .add("logSoftmax", x -> x.get(0).logSoftmax(-1))
        .add("groupNorm", x -> x.get(0).groupNorm(2, x.get(1), x.get(2), 1e-5))
        .add("instanceNorm", x -> x.get(0).groupNorm(6, x.get(1), x.get(2), 1e-5))
        .add("batchNorm", x -> x.get(0).batchNorm(x.get(1), x.get(2), 1e-5).output())
        .add("batchNormOfVectors", x -> x.get(0).batchNorm(x.get(1), x.get(2), 1e-5).output())
        .add("runningBatchNorm", NormalizationVectorsTest::byRunningStatistics)
        .add("runningUpdate", NormalizationVectorsTest::updatedStatistics)
        .add("labels", x -> x.get(0).crossEntropy(x.get(1)))
        .add("weighted", loss(WEIGHTED))
        .add("smoothed", loss(MEAN.withSmoothing(0.1).withReduction(NONE)))
        .add("weightedAndSmoothed", loss(WEIGHTED.withSmoothing(0.1)))
        .add("ignoredClass", loss(MEAN.withIgnoredLabel(2).withReduction(SUM)))
        .add("probabilities", loss(MEAN))
        .add("weightedProbabilities", loss(WEIGHTED.withSmoothing(0.1)))
        .add("pixels", loss(MEAN))
        .add("sequences", loss(MEAN.withClassAxis(-1)))
        .add("farLogits", loss(MEAN))
        .check(engine);
  }

  private static Function<List<Tensor>, Tensor> loss(CrossEntropyOptions options) {
    return x -> x.get(0).crossEntropy(x.get(1), options);
  }

  private static Tensor byRunningStatistics(List<Tensor> x) {
    return x.get(0)
        .batchNorm(x.get(1), x.get(2), x.get(3).stopGradient(), x.get(4).stopGradient(), 1e-5);
  }

  /** The update that docs/layers/normalization.md gives. */
  private static Tensor updatedStatistics(List<Tensor> x) {
    Tensor images = x.get(0);
    BatchNorm batch = images.batchNorm(x.get(1), x.get(2), 1e-5);
    double m = (double) images.shape().size() / images.shape().dim(1);
    Tensor mean = x.get(1).mul(0.9).add(batch.mean().mul(0.1));
    Tensor variance = x.get(2).mul(0.9).add(batch.variance().mul(0.1 * m / (m - 1)));
    return images.backend().stack(List.of(mean, variance), 0).stopGradient();
  }
}
