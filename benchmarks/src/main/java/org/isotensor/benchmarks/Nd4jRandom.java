package org.isotensor.benchmarks;

import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.random.impl.BernoulliDistribution;
import org.nd4j.linalg.api.ops.random.impl.TruncatedNormalDistribution;
import org.nd4j.linalg.factory.Nd4j;

/** ND4J's own generator, which fills arrays that are not zeroed first. */
final class Nd4jRandom implements RandomSource {
  @Override
  public Runnable uniform(long... dims) {
    return Nd4j.rand(allocate(dims))::close;
  }

  @Override
  public Runnable bernoulli(long... dims) {
    return Nd4j.getExecutioner().exec(new BernoulliDistribution(allocate(dims), P))::close;
  }

  @Override
  public Runnable normal(long... dims) {
    return Nd4j.randn(allocate(dims))::close;
  }

  @Override
  public Runnable truncatedNormal(long... dims) {
    return Nd4j.getExecutioner().exec(new TruncatedNormalDistribution(allocate(dims), 0, 1))::close;
  }

  @Override
  public void close() {}

  private static INDArray allocate(long[] dims) {
    return Nd4j.createUninitialized(DataType.FLOAT, dims);
  }
}
