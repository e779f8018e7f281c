package org.isotensor.benchmarks;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.convolutional.Conv2d;

/** DJL's PyTorch engine called directly. Where it offers several ways, this is the fastest. */
final class DjlPeer implements Peer<NDArray> {
  private static final Shape ONES = new Shape(1, 1);

  private final NDManager manager = NDManager.newBaseManager(Device.cpu(), "PyTorch");

  @Override
  public NDArray constant(float value, long... dims) {
    return manager.full(new Shape(dims), value, DataType.FLOAT32);
  }

  @Override
  public NDArray upload(float[] data, long... dims) {
    // create(float[], ...) zeroes a direct buffer first, and leaves it to the garbage collector.
    NDArray array = manager.create(new Shape(dims), DataType.FLOAT32);
    array.toByteBuffer(true).asFloatBuffer().put(data);
    return array;
  }

  @Override
  public float[] readBack(NDArray x) {
    return x.toFloatArray();
  }

  @Override
  public NDArray add(NDArray a, NDArray b) {
    return a.add(b);
  }

  @Override
  public NDArray sum(NDArray x) {
    return x.sum();
  }

  @Override
  public NDArray softmax(NDArray x) {
    return x.softmax(1);
  }

  @Override
  public NDArray matmul(NDArray a, NDArray b) {
    return a.matMul(b);
  }

  @Override
  public NDArray conv2d(NDArray images, NDArray kernel) {
    return Conv2d.conv2d(images, kernel, null, ONES, ONES).singletonOrThrow();
  }

  @Override
  public void release(NDArray x) {
    x.close();
  }

  @Override
  public void close() {
    manager.close();
  }
}
