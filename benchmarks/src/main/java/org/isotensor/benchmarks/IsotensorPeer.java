package org.isotensor.benchmarks;

import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;

/** An engine called through Isotensor. */
final class IsotensorPeer implements Peer<Tensor> {
  final Backend backend;

  IsotensorPeer(String engine) {
    backend = Backends.open(engine);
  }

  /** Returns work that leaves its intermediate tensors to a scope. */
  Job inScope(Supplier<Tensor> result) {
    return Job.making(
        this,
        () -> {
          try (Scope scope = backend.scope()) {
            return scope.keep(result.get());
          }
        });
  }

  @Override
  public Tensor constant(float value, long... dims) {
    return backend.constant(value, Shape.of(dims));
  }

  @Override
  public Tensor upload(float[] data, long... dims) {
    return backend.tensor(data, Shape.of(dims));
  }

  @Override
  public float[] readBack(Tensor x) {
    return x.toFloatArray();
  }

  @Override
  public Tensor add(Tensor a, Tensor b) {
    return a.add(b);
  }

  @Override
  public Tensor sum(Tensor x) {
    return x.sum();
  }

  @Override
  public Tensor softmax(Tensor x) {
    return x.softmax(1);
  }

  @Override
  public Tensor matmul(Tensor a, Tensor b) {
    return a.matmul(b);
  }

  @Override
  public Tensor conv2d(Tensor images, Tensor kernel) {
    return images.conv2d(kernel, 1, 1, 1);
  }

  @Override
  public void release(Tensor x) {
    x.close();
  }

  @Override
  public void close() {
    backend.close();
  }
}
