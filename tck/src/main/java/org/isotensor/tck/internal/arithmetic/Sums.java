package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.arithmetic.Functions.round;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dims;

/**
 * The operations of docs/arithmetic.md that combine many elements. An axis may count from the end.
 * As in {@code Tensor}, an empty list of axes reduces nothing.
 */
final class Sums {
  /** The length of a sum's blocks, and of a product's chains. */
  private static final int BLOCK = 256;

  private Sums() {}

  /** Returns the folded sum of any number of terms, which is never −0. */
  static double sum(DType dtype, double... terms) {
    if (terms.length > BLOCK) {
      double[] blocks = new double[(terms.length + BLOCK - 1) / BLOCK];
      Arrays.setAll(blocks, b -> sum(dtype, Arrays.copyOfRange(terms, b * BLOCK, (b + 1) * BLOCK)));
      return sum(dtype, blocks);
    }
    double[] block = Arrays.copyOf(terms, BLOCK);
    for (int half = BLOCK / 2; half >= 1; half /= 2) {
      for (int i = 0; i < half; i++) {
        block[i] = round(dtype, block[i] + block[i + half]);
      }
    }
    return block[0] + 0;
  }

  /** As {@code x.sum(axes)}. */
  static Plain sum(Plain x, int... axes) {
    return withoutAxes(sumKeepDims(x, axes), axes);
  }

  /** As {@code x.sum()}. */
  static Plain sumAll(Plain x) {
    return sum(x, Dims.allAxes(x.rank()));
  }

  /** As {@code x.sumKeepDims(axes)}, which leaves a lone −0 as it is. */
  static Plain sumKeepDims(Plain x, int... axes) {
    Plain rest = x;
    int[] dims = x.dims();
    int terms = 1;
    for (int axis = x.rank() - 1; axis >= -1; axis--) {
      if (axis >= 0 && isAmong(x, axis, axes)) {
        terms *= dims[axis];
        dims[axis] = 1;
      } else if (terms != 1) {
        int outer = Dims.size(Arrays.copyOf(dims, axis + 1));
        int inner = Dims.size(Arrays.copyOfRange(dims, axis + 1, dims.length));
        rest = foldLines(rest.reshape(outer, terms, inner), 1);
        terms = 1;
      }
    }
    return rest.reshape(dims);
  }

  /** Gives the folded sum of each line along an axis, which keeps the length 1. */
  static Plain foldLines(Plain x, int axis) {
    return reduceLines(x, axis, line -> sum(x.dtype(), line));
  }

  /** Undoes a broadcast from these dimensions, as the backward pass does. */
  static Plain sumTo(Plain share, int... dims) {
    if (share.size() == Dims.size(dims)) {
      return share.reshape(dims);
    }
    int[] aligned = Dims.padWithOnes(dims, share.rank());
    int[] repeated = IntStream.range(0, aligned.length).filter(a -> aligned[a] == 1).toArray();
    return sumKeepDims(share, repeated).reshape(dims);
  }

  static Plain maxKeepDims(Plain x, int... axes) {
    Plain rest = x;
    for (int axis : axes) {
      rest = reduceLines(rest, axis, line -> Arrays.stream(line).max().orElseThrow());
    }
    return rest;
  }

  static Plain minKeepDims(Plain x, int... axes) {
    return maxKeepDims(x.neg(), axes).neg();
  }

  /** Drops axes that a reduction has left with the length 1. */
  static Plain withoutAxes(Plain kept, int... axes) {
    return kept.reshape(
        IntStream.range(0, kept.rank())
            .filter(axis -> !isAmong(kept, axis, axes))
            .map(kept::dim)
            .toArray());
  }

  /** Returns one element of a product: chains of fused multiply-adds. */
  static double dot(DType dtype, double[] a, double[] b) {
    return dot(dtype, a.length, i -> a[i], i -> b[i]);
  }

  static double dot(DType dtype, int terms, IntToDoubleFunction a, IntToDoubleFunction b) {
    double total = 0;
    for (int first = 0; first < terms; first += BLOCK) {
      double chain = 0;
      for (int i = first; i < Math.min(terms, first + BLOCK); i++) {
        chain = Functions.fma(dtype, a.applyAsDouble(i), b.applyAsDouble(i), chain);
      }
      total = round(dtype, total + chain);
    }
    return total;
  }

  /** As {@code a.matmul(b)}, with vectors, and batch axes that broadcast. */
  static Plain matmul(Plain a, Plain b) {
    if (b.rank() == 1) {
      return withoutAxes(matmul(a, b.reshape(b.size(), 1)), -1);
    } else if (a.rank() == 1) {
      return withoutAxes(matmul(a.reshape(1, a.size()), b), -2);
    }
    int m = a.dim(-2);
    int k = a.dim(-1);
    int n = b.dim(-1);
    int[] batch = Dims.broadcast(batchOf(a), batchOf(b));
    Plain left = a.broadcastTo(Dims.splice(batch, batch.length, 0, m, k));
    Plain right = b.broadcastTo(Dims.splice(batch, batch.length, 0, k, n));
    return Plain.of(
        a.dtype(),
        Dims.splice(batch, batch.length, 0, m, n),
        i -> {
          int row = i / n * k;
          int column = i / (m * n) * k * n + i % n;
          return dot(a.dtype(), k, t -> left.at(row + t), t -> right.at(column + t * n));
        });
  }

  /** Returns the dimensions before the last two. */
  static int[] batchOf(Plain matrices) {
    return Arrays.copyOf(matrices.dims(), matrices.rank() - 2);
  }

  static Plain softmax(Plain x, int axis) {
    Plain powers = Functions.exp(x.sub(maxKeepDims(x, axis)));
    return powers.div(foldLines(powers, axis));
  }

  static Plain logSoftmax(Plain x, int axis) {
    Plain d = x.sub(maxKeepDims(x, axis));
    return d.sub(Functions.log(foldLines(Functions.exp(d), axis)));
  }

  /** Takes the gradient of the result, and the result. */
  static Plain softmaxGradient(Plain g, Plain y, int axis) {
    return y.mul(g.sub(foldLines(g.mul(y), axis)));
  }

  /** Takes the gradient of the result, and the result. */
  static Plain logSoftmaxGradient(Plain g, Plain y, int axis) {
    return g.sub(Functions.exp(y).mul(foldLines(g, axis)));
  }

  static Plain cumsum(Plain x, int axis) {
    return mapLines(
        x,
        axis,
        line -> {
          for (int i = 1; i < line.length; i++) {
            line[i] += line[i - 1];
          }
          return line;
        });
  }

  /** As {@code x.scatterAdd(indices, updates, axis)}. */
  static Plain scatterAdd(Plain x, Plain indices, Plain updates, int axis) {
    return addAt(x, x.positions().gather(indices, axis), updates);
  }

  /** Adds each update in turn to the element of {@code x} at its row-major position. */
  static Plain addAt(Plain x, Plain positions, Plain updates) {
    double[] sums = x.values();
    for (int i = 0; i < updates.size(); i++) {
      int at = (int) positions.at(i);
      sums[at] = round(x.dtype(), sums[at] + updates.at(i));
    }
    return Plain.of(x.dtype(), x.dims(), i -> sums[i]);
  }

  /** Turns each line along an axis into one number, which is rounded to the dtype. */
  static Plain reduceLines(Plain x, int axis, ToDoubleFunction<double[]> function) {
    return mapLines(x, axis, 1, line -> new double[] {function.applyAsDouble(line)});
  }

  /** Replaces each line along an axis, and rounds the new one. The function may change its line. */
  static Plain mapLines(Plain x, int axis, UnaryOperator<double[]> function) {
    return mapLines(x, axis, x.dim(axis), function);
  }

  private static Plain mapLines(Plain x, int axis, int length, UnaryOperator<double[]> function) {
    int along = Math.floorMod(axis, x.rank());
    int n = x.dim(along);
    int inner = Dims.size(Arrays.copyOfRange(x.dims(), along + 1, x.rank()));
    double[][] lines = new double[Dims.size(Dims.with(x.dims(), along, 1))][];
    for (int line = 0; line < lines.length; line++) {
      double[] elements = new double[n];
      for (int i = 0; i < n; i++) {
        elements[i] = x.at((line / inner * n + i) * inner + line % inner);
      }
      lines[line] = function.apply(elements);
    }
    return Plain.of(
        x.dtype(),
        Dims.with(x.dims(), along, length),
        i -> lines[i / inner / length * inner + i % inner][i / inner % length]);
  }

  private static boolean isAmong(Plain x, int axis, int[] axes) {
    return Arrays.stream(axes).anyMatch(one -> Math.floorMod(one, x.rank()) == axis);
  }
}
