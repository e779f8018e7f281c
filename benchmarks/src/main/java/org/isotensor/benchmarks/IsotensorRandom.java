package org.isotensor.benchmarks;

import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.random.Distribution;

/** The shared generator. Draws have no seed, so each also pays for deriving one. */
final class IsotensorRandom implements RandomSource {
  private final Backend backend;

  IsotensorRandom(String engine) {
    backend = Backends.open(engine);
  }

  @Override
  public Runnable uniform(long... dims) {
    return draw(Distribution.uniform(0, 1), dims);
  }

  @Override
  public Runnable bernoulli(long... dims) {
    return draw(Distribution.bernoulli(P), dims);
  }

  @Override
  public Runnable normal(long... dims) {
    return draw(Distribution.normal(0, 1), dims);
  }

  @Override
  public Runnable truncatedNormal(long... dims) {
    return draw(Distribution.truncatedNormal(0, 1), dims);
  }

  @Override
  public void close() {
    backend.close();
  }

  private Runnable draw(Distribution distribution, long[] dims) {
    return backend.random(distribution, Shape.of(dims), DType.FLOAT32)::close;
  }
}
