package org.isotensor.benchmarks;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;

/** PyTorch's generator through DJL, which has no Bernoulli and so compares uniforms. */
final class DjlRandom implements RandomSource {
  private final NDManager manager;

  DjlRandom() {
    // Otherwise DJL contacts a cloud metadata address as it loads.
    System.setProperty("OPT_OUT_TRACKING", "true");
    System.setProperty("ai.djl.offline", "true");
    manager = NDManager.newBaseManager();
  }

  @Override
  public Runnable uniform(long... dims) {
    return manager.randomUniform(0, 1, new Shape(dims))::close;
  }

  @Override
  public Runnable bernoulli(long... dims) {
    try (NDArray uniforms = manager.randomUniform(0, 1, new Shape(dims));
        NDArray mask = uniforms.lt(P)) {
      return mask.toType(DataType.FLOAT32, false)::close;
    }
  }

  @Override
  public Runnable normal(long... dims) {
    return manager.randomNormal(new Shape(dims))::close;
  }

  @Override
  public Runnable truncatedNormal(long... dims) {
    return manager.truncatedNormal(new Shape(dims))::close;
  }

  @Override
  public void close() {
    manager.close();
  }
}
