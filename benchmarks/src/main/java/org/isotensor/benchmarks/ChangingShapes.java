package org.isotensor.benchmarks;

import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;

/**
 * Rounds of the soak whose shapes never repeat, so that whatever an engine keeps for each shape
 * adds up. Sizes are shuffled: if they rose with the round, memory would rightly rise too.
 */
final class ChangingShapes {
  private static final int SIDE = 32;
  private static final int MOST_ROWS = 100_000;

  /** A prime, so that its multiples visit every remainder once. */
  private static final long SHUFFLE = 7919;

  private ChangingShapes() {}

  /** One operation of each family that has no trial of its own. */
  static void smallOperations(Backend k, int round) {
    try (Scope scope = k.scope()) {
      Tensor x = k.constant(round, box(round));
      Tensor y = x.add(x.sumKeepDims(1)).tanh().softmax(-1).transpose(2, 0, 1);
      Tensor picked = y.gather(y.max(1, 2).argmax(0), 0);
      y.gt(picked).where(y, y.cumsum(1)).concat(1, y).slice(1, 0, 1).sum().toFloat();
    }
  }

  static void productsAndWindows(Backend k, int round) {
    try (Scope scope = k.scope()) {
      Shape box = box(round);
      Tensor left = k.constant(1, Shape.of(4, 2 * box.dim(0), 2 * box.dim(1)));
      left.matmul(k.constant(1, Shape.of(4, 2 * box.dim(1), 2 * box.dim(2)))).sum().toFloat();
      Tensor images = k.constant(1, Shape.of(2, box.dim(0), box.dim(1) + 1, box.dim(2) + 1));
      Tensor kernel = k.constant(1, Shape.of(2, box.dim(0), 3, 3));
      images.conv2d(kernel, 1, 1, 1).maxPool2d(Window.of(2, 2)).sum().toFloat();
    }
  }

  /** What an engine keeps for a shape may be as large as the tensor, such as an offset a row. */
  static void manyRows(Backend k, int round) {
    try (Scope scope = k.scope()) {
      Tensor x = k.constant(round, Shape.of(1 + shuffled(round, MOST_ROWS), 3));
      x.sub(x.maxKeepDims(1)).argmax(1);
      x.neg().sum(1);
    }
  }

  /** Gives each of the first 32,768 rounds its own shape of rank 3. */
  private static Shape box(int round) {
    long cell = shuffled(round, SIDE * SIDE * SIDE);
    return Shape.of(1 + cell % SIDE, 1 + cell / SIDE % SIDE, 1 + cell / SIDE / SIDE);
  }

  private static long shuffled(int round, int count) {
    return round * SHUFFLE % count;
  }
}
