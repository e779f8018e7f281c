package org.isotensor.internal.host.product;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.movement.Transposition;
import org.isotensor.internal.parallel.Workers;

/**
 * The product {@code c} of the arrays {@code a}, {@code [batch, m, k]}, and {@code b}, {@code
 * [batch, k, n]}. One thread sums each element in order, so no choice of route or block changes a
 * bit.
 */
public record Matmul(DType dtype, Object a, Object b, Object c, int batch, int m, int k, int n) {
  // A block of the result and one of the right operand share the second-level cache.
  private static final int BLOCK_ROWS = 64;
  private static final int BLOCK_DEPTH = 64;
  private static final int BLOCK_COLUMNS = 512;

  /** So many rows of the right operand stay in the first-level cache. */
  private static final int STRIP_DEPTH = 8;

  /** Shorter rows would spend their time in the scalar ends of a vector loop. */
  private static final int VECTOR_COLUMNS = 24;

  /** So many uses of each element repay transposing it. */
  private static final int REUSE = 8;

  /** Multiplications that take about as long as moving one element. */
  private static final int PRODUCTS_PER_ELEMENT = 8;

  public static void apply(
      Workers workers, Elements a, Elements b, int m, int k, int n, Elements result) {
    DType dtype = a.dtype().isFloat() ? a.dtype() : DType.INT64;
    Object left = a.as(dtype).readWhole(workers);
    Object right = b.as(dtype).readWhole(workers);
    int batch = result.size() / m / n;
    result
        .as(dtype)
        .writeWhole(workers, c -> new Matmul(dtype, left, right, c, batch, m, k, n).run(workers));
  }

  private void run(Workers workers) {
    if (n >= VECTOR_COLUMNS) {
      runInBlocks(workers);
    } else if (m >= 4 * VECTOR_COLUMNS && n >= REUSE && k >= REUSE) {
      runTransposed(workers);
    } else {
      runInPairs(workers);
    }
  }

  /** A tall, narrow product is the transpose of a wide one. */
  private void runTransposed(Workers workers) {
    Object left = transpose(workers, b, k, n, array(batch * k * n));
    Object right = transpose(workers, a, m, k, array(batch * m * k));
    Matmul wide = new Matmul(dtype, left, right, array(batch * m * n), batch, n, k, m);
    wide.runInBlocks(workers);
    transpose(workers, wide.c, n, m, c);
  }

  private Object transpose(Workers workers, Object from, int rows, int columns, Object to) {
    int[] dims = {batch, rows, columns};
    Transposition.apply(
        workers, Elements.of(dtype, from), dims, new int[] {0, 2, 1}, Elements.of(dtype, to));
    return to;
  }

  private void runInPairs(Workers workers) {
    MatmulLoops loops = MatmulLoops.of(dtype);
    int pairs = Elements.ceilDiv(m, 2);
    workers.forEach(
        (long) batch * pairs,
        Elements.grain(2L * k * n),
        (start, end) -> {
          for (int pair = (int) start; pair < end; pair++) {
            int matrix = pair / pairs;
            int i = pair % pairs * 2;
            for (int j = 0; j < n; j += 2) {
              loops.twoByTwo(
                  this, matrix * m + i, i + 1 < m ? 1 : 0, matrix * k * n + j, j + 1 < n ? 1 : 0);
            }
          }
        });
  }

  private void runInBlocks(Workers workers) {
    int down = Elements.ceilDiv(m, BLOCK_ROWS);
    int across = Elements.ceilDiv(n, BLOCK_COLUMNS);
    int height = Elements.ceilDiv(m, down);
    int width = Elements.ceilDiv(n, across);
    int blocks = batch * down * across;
    int worthSharing = Elements.grain((long) height * width * k / PRODUCTS_PER_ELEMENT);
    workers.forEach(
        blocks,
        Math.max(worthSharing, blocks / 8 / workers.threads()),
        (start, end) -> {
          Block block = new Block(this, height, width);
          for (int index = (int) start; index < end; index++) {
            int i = index % down * height;
            int j = index / down % across * width;
            block.compute(
                index / down / across, i, Math.min(height, m - i), j, Math.min(width, n - j));
          }
        });
  }

  private Object array(int length) {
    return PrimitiveArrays.allocate(dtype, length);
  }

  /** One thread's scratch, in which every row is an array of its own. */
  private static final class Block {
    private final Matmul product;
    private final MatmulLoops loops;
    private final int pitch;
    private final Object factors;
    private final Object[] rows;
    private final Object[] sums;
    private final Object zeros;

    Block(Matmul product, int height, int width) {
      this.product = product;
      this.loops = MatmulLoops.of(product.dtype);
      this.pitch = roundUpToFour(Math.min(product.k, BLOCK_DEPTH));
      this.factors = product.array(height * pitch);
      this.rows = new Object[pitch];
      this.sums = new Object[height];
      this.zeros = product.array(width);
      Arrays.setAll(rows, p -> product.array(width));
      Arrays.setAll(sums, i -> product.array(width));
    }

    void compute(int matrix, int top, int height, int left, int width) {
      int k = product.k;
      int n = product.n;
      int firstRow = matrix * product.m + top;
      for (int i = 0; i < height; i++) {
        PrimitiveArrays.copy(zeros, 0, sums[i], 0, width);
      }
      for (int done = 0; done < k; ) {
        int depth = Math.min(pitch, k - done);
        pack(firstRow * k + done, height, (matrix * k + done) * n + left, width, depth);
        accumulate(height, width, roundUpToFour(depth));
        done += depth;
      }
      for (int i = 0; i < height; i++) {
        PrimitiveArrays.copy(sums[i], 0, product.c, (firstRow + i) * n + left, width);
      }
    }

    /** Pads both operands with zeros, so that no infinity left from before turns into NaN. */
    private void pack(int inA, int height, int inB, int width, int depth) {
      int padding = roundUpToFour(depth) - depth;
      for (int i = 0; i < height; i++) {
        PrimitiveArrays.copy(product.a, inA + i * product.k, factors, i * pitch, depth);
        PrimitiveArrays.copy(zeros, 0, factors, i * pitch + depth, padding);
      }
      for (int p = 0; p < depth; p++) {
        PrimitiveArrays.copy(product.b, inB + p * product.n, rows[p], 0, width);
      }
      for (int p = depth; p < depth + padding; p++) {
        PrimitiveArrays.copy(zeros, 0, rows[p], 0, width);
      }
    }

    private void accumulate(int height, int width, int depth) {
      for (int strip = 0; strip < depth; strip += STRIP_DEPTH) {
        int end = Math.min(depth, strip + STRIP_DEPTH);
        for (int i = 0; i < height; i++) {
          for (int p = strip; p < end; p += 4) {
            loops.addFourRows(factors, i * pitch + p, rows, p, sums[i], width);
          }
        }
      }
    }

    private static int roundUpToFour(int count) {
      return (count + 3) & -4;
    }
  }
}
