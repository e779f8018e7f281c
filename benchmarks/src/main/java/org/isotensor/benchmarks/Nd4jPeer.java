package org.isotensor.benchmarks;

import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.DynamicCustomOp;
import org.nd4j.linalg.factory.Nd4j;

/** ND4J called directly. Where it offers several ways, this is the fastest that was found. */
final class Nd4jPeer implements Peer<INDArray> {
  @Override
  public INDArray constant(float value, long... dims) {
    return Nd4j.valueArrayOf(dims, value, DataType.FLOAT);
  }

  @Override
  public INDArray upload(float[] data, long... dims) {
    // Nd4j.create(float[], ...) is slower, and its memory waits for the garbage collector.
    INDArray array = Nd4j.createUninitialized(DataType.FLOAT, dims);
    array.data().asNioFloat().put(data);
    return array;
  }

  @Override
  public float[] readBack(INDArray x) {
    // data().asFloat() fetches one element at a time.
    DataBuffer data = (x.ordering() == 'c' ? x : x.dup('c')).data();
    float[] values = new float[(int) x.length()];
    data.asNioFloat().get(values);
    return values;
  }

  @Override
  public INDArray add(INDArray a, INDArray b) {
    return a.add(b);
  }

  @Override
  public INDArray sum(INDArray x) {
    return x.sum();
  }

  @Override
  public INDArray softmax(INDArray x) {
    return Nd4j.nn().softmax(x, 1);
  }

  @Override
  public INDArray matmul(INDArray a, INDArray b) {
    // INDArray.mmul is slower.
    return Nd4j.gemm(a, b, false, false);
  }

  @Override
  public INDArray conv2d(INDArray images, INDArray kernel) {
    int channelsFirst = 0;
    int outputsFirst = 1;
    return Nd4j.exec(
        DynamicCustomOp.builder("conv2d")
            .addInputs(images, kernel)
            // Size, stride, padding and dilation, two of each; then the padding mode and layouts.
            .addIntegerArguments(3, 3, 1, 1, 1, 1, 1, 1, 0, channelsFirst, outputsFirst)
            .build())[0];
  }

  @Override
  public void release(INDArray x) {
    x.close();
  }

  @Override
  public void close() {}
}
