package org.isotensor.benchmarks;

import java.util.List;
import java.util.SplittableRandom;

/** The operations of {@link OpBenchmark}, on operands in a peer's own type. */
final class Work<T> {
  private static final long[] LARGE = {4096, 1024};
  private static final long[] SQUARE = {1024, 1024};

  private final Peer<T> peer;
  private final SplittableRandom random = new SplittableRandom(1);
  private final float[] data = Sample.of(random, LARGE).values();
  private final T x;
  private final T y;
  private final T left;
  private final T right;
  private final T images;
  private final T kernel;

  Work(Peer<T> peer) {
    this.peer = peer;
    x = operand(LARGE);
    y = operand(LARGE);
    left = operand(SQUARE);
    right = operand(SQUARE);
    images = peer.channelsLast() ? operand(8, 56, 56, 64) : operand(8, 64, 56, 56);
    kernel = peer.channelsLast() ? operand(3, 3, 64, 64) : operand(64, 64, 3, 3);
  }

  void constant() {
    peer.release(peer.constant(0.5f, LARGE));
  }

  void upload() {
    peer.release(peer.upload(data, LARGE));
  }

  float[] readBack() {
    return peer.readBack(x);
  }

  void add() {
    peer.release(peer.add(x, y));
  }

  void sum() {
    peer.release(peer.sum(x));
  }

  void softmax() {
    peer.release(peer.softmax(x));
  }

  void matmul() {
    peer.release(peer.matmul(left, right));
  }

  void conv2d() {
    peer.release(peer.conv2d(images, kernel));
  }

  void close() {
    List.of(x, y, left, right, images, kernel).forEach(peer::release);
    peer.close();
  }

  private T operand(long... dims) {
    return Sample.of(random, dims).on(peer);
  }
}
