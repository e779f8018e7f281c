package org.isotensor.benchmarks.models;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.isotensor.Shape;

/** The trained models. Every framework gets the same weights and the same batch. */
final class Networks<T> {
  private static final int WIDTH = 256;
  private static final int VOCABULARY = 1000;
  private static final int IMAGES = 16;
  private static final int CLASSES = 10;

  /** MobileNetV2's stages: expansion, channels, blocks, and the first block's stride. */
  private static final int[][] MOBILE_STAGES = {
    {1, 16, 1, 1},
    {6, 24, 2, 2},
    {6, 32, 3, 2},
    {6, 64, 4, 2},
    {6, 96, 3, 1},
    {6, 160, 3, 2},
    {6, 320, 1, 1}
  };

  private final Framework<T> f;
  private final SplittableRandom random = new SplittableRandom(1);

  Networks(Framework<T> framework) {
    this.f = framework;
  }

  /** Four blocks of four heads, on 8 sequences of 128 tokens. */
  Run transformer() {
    UnaryOperator<T> tokens = f.embedding(Initial.uniform(random, 1, VOCABULARY, WIDTH));
    UnaryOperator<T> positions = f.embedding(Initial.uniform(random, 1, 128, WIDTH));
    T places = f.ids(LongStream.range(0, 128).toArray(), 128);
    List<UnaryOperator<T>> layers = new ArrayList<>();
    layers.add(ids -> f.add(tokens.apply(ids), positions.apply(places)));
    for (int block = 0; block < 4; block++) {
      layers.add(
          f.residual(
              List.of(
                  f.layerNorm(WIDTH),
                  linear(WIDTH, 3 * WIDTH),
                  x -> f.causalAttention(x, 4),
                  linear(WIDTH, WIDTH)),
              x -> x));
      layers.add(
          f.residual(
              List.of(
                  f.layerNorm(WIDTH), linear(WIDTH, 4 * WIDTH), f::gelu, linear(4 * WIDTH, WIDTH)),
              x -> x));
    }
    layers.addAll(List.of(f.layerNorm(WIDTH), linear(WIDTH, VOCABULARY)));
    return training(layers, ids(VOCABULARY, 8, 128), ids(VOCABULARY, 8, 128));
  }

  /** One layer over 32 sequences of 100 tokens. */
  Run lstm() {
    return training(
        List.of(
            f.embedding(Initial.uniform(random, 1, VOCABULARY, WIDTH)),
            f.lstm(
                Initial.weights(random, 4 * WIDTH, WIDTH),
                Initial.weights(random, 4 * WIDTH, WIDTH),
                bias(4 * WIDTH)),
            linear(WIDTH, VOCABULARY)),
        ids(VOCABULARY, 100, 32),
        ids(VOCABULARY, 100, 32));
  }

  Run resNet18() {
    List<UnaryOperator<T>> layers = new ArrayList<>();
    layers.addAll(List.of(normalized(3, 64, 7, 2, 1), f::relu, x -> f.maxPool(x, 3)));
    int in = 64;
    for (int out : new int[] {64, 64, 128, 128, 256, 256, 512, 512}) {
      int stride = out / in;
      layers.add(
          f.residual(
              List.of(normalized(in, out, 3, stride, 1), f::relu, normalized(out, out, 3, 1, 1)),
              stride == 1 ? x -> x : normalized(in, out, 1, stride, 1)));
      layers.add(f::relu);
      in = out;
    }
    return classifier(layers, in, 64);
  }

  Run mobileNetV2() {
    List<UnaryOperator<T>> layers = new ArrayList<>(List.of(normalized(3, 32, 3, 2, 1), f::relu6));
    int in = 32;
    for (int[] stage : MOBILE_STAGES) {
      for (int block = 0; block < stage[2]; block++) {
        layers.add(bottleneck(in, in * stage[0], stage[1], block == 0 ? stage[3] : 1));
        in = stage[1];
      }
    }
    layers.addAll(List.of(normalized(in, 1280, 1, 1, 1), f::relu6));
    return classifier(layers, 1280, 64);
  }

  /** Six convolutions with biases, and a pool after every two, on images of 32 × 32. */
  Run convnet() {
    List<UnaryOperator<T>> layers = new ArrayList<>();
    int in = 3;
    for (int out : new int[] {32, 32, 64, 64, 128, 128}) {
      layers.add(f.convolution(Initial.weights(random, out, in, 3, 3), bias(out), 1, 1));
      layers.add(f::relu);
      if (in == out) {
        layers.add(x -> f.maxPool(x, 2));
      }
      in = out;
    }
    return classifier(layers, in, 32);
  }

  private UnaryOperator<T> bottleneck(int in, int wide, int out, int stride) {
    List<UnaryOperator<T>> layers = new ArrayList<>();
    if (wide > in) {
      layers.addAll(List.of(normalized(in, wide, 1, 1, 1), f::relu6));
    }
    layers.addAll(
        List.of(normalized(wide, wide, 3, stride, wide), f::relu6, normalized(wide, out, 1, 1, 1)));
    return stride == 1 && in == out ? f.residual(layers, x -> x) : f.chain(layers);
  }

  private UnaryOperator<T> normalized(int in, int out, int size, int stride, int groups) {
    Initial kernel = Initial.weights(random, out, in / groups, size, size);
    return f.chain(List.of(f.convolution(kernel, null, stride, groups), f.batchNorm(out)));
  }

  private UnaryOperator<T> linear(int in, int out) {
    return f.linear(Initial.weights(random, out, in), bias(out));
  }

  private Initial bias(int length) {
    return Initial.uniform(random, 0.05, length);
  }

  private T ids(int bound, long... dims) {
    return f.ids(random.longs(Shape.of(dims).size(), 0, bound).toArray(), dims);
  }

  private Run classifier(List<UnaryOperator<T>> layers, int channels, int side) {
    layers.addAll(List.of(f::meanOfPlanes, linear(channels, CLASSES)));
    T images = f.data(Initial.uniform(random, 1, IMAGES, 3, side, side));
    return training(layers, images, ids(CLASSES, IMAGES));
  }

  private Run training(List<UnaryOperator<T>> layers, T inputs, T labels) {
    UnaryOperator<T> network = f.chain(layers);
    Supplier<T> logits = () -> network.apply(inputs);
    return () -> new float[] {f.train(logits, labels)};
  }
}
