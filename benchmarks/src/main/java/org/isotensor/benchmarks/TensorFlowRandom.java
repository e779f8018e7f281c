package org.isotensor.benchmarks;

import org.tensorflow.internal.c_api.TFE_TensorHandle;

/**
 * TensorFlow's stateless operations, which its guide prefers to the stateful ones. It has no
 * Bernoulli, so that is the floor of p plus a uniform.
 */
final class TensorFlowRandom implements RandomSource {
  private final TensorFlowPeer tf = new TensorFlowPeer(false);
  private final TFE_TensorHandle seed = tf.longs(42, 0);
  private final TFE_TensorHandle p = tf.upload(new float[] {P});

  @Override
  public Runnable uniform(long... dims) {
    return releaseOf(draw("StatelessRandomUniform", dims));
  }

  @Override
  public Runnable bernoulli(long... dims) {
    TFE_TensorHandle uniforms = draw("StatelessRandomUniform", dims);
    TFE_TensorHandle shifted = tf.add(uniforms, p);
    tf.release(uniforms);
    TFE_TensorHandle mask = tf.run("Floor", shifted);
    tf.release(shifted);
    return releaseOf(mask);
  }

  @Override
  public Runnable normal(long... dims) {
    return releaseOf(draw("StatelessRandomNormal", dims));
  }

  @Override
  public Runnable truncatedNormal(long... dims) {
    return releaseOf(draw("StatelessTruncatedNormal", dims));
  }

  @Override
  public void close() {
    tf.release(seed);
    tf.release(p);
    tf.close();
  }

  private TFE_TensorHandle draw(String operation, long[] dims) {
    TFE_TensorHandle shape = tf.longs(dims);
    TFE_TensorHandle values = tf.run(operation, shape, seed);
    tf.release(shape);
    return values;
  }

  private Runnable releaseOf(TFE_TensorHandle values) {
    return () -> tf.release(values);
  }
}
