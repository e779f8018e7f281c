package org.isotensor.tck.internal.arithmetic;

import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.tck.internal.compute.reference.Dims;

/** The shares of a product's operands, as docs/arithmetic/gradients.md defines them. */
final class ProductShares {
  private ProductShares() {}

  /** Returns those of a and b, for the gradient g of {@code a.matmul(b)}. */
  static List<Plain> of(Plain g, Plain a, Plain b) {
    int rank = Math.max(2, Math.max(a.rank(), b.rank()));
    Plain left = a.reshape(Dims.padWithOnes(a.dims(), rank));
    Plain right =
        b.reshape(Dims.padWithOnes(b.rank() == 1 ? Dims.of(b.size(), 1) : b.dims(), rank));
    int[] batch = Dims.broadcast(Sums.batchOf(left), Sums.batchOf(right));
    Plain upstream = g.reshape(Dims.splice(batch, batch.length, 0, left.dim(-2), right.dim(-1)));
    return List.of(
        ofLeft(upstream, left, right).reshape(a.dims()),
        ofRight(upstream, left, right).reshape(b.dims()));
  }

  private static Plain ofLeft(Plain g, Plain a, Plain b) {
    int k = a.dim(-1);
    int r = a.size() / k;
    boolean sharesNoAxis =
        IntStream.range(0, a.rank() - 2).noneMatch(axis -> a.dim(axis) > 1 && b.dim(axis) > 1);
    if (matrices(b) > 1 && sharesNoAxis && r * k <= (r + k) * b.dim(-1)) {
      return Sums.foldLines(byMatricesOf(b, Sums.matmul(g, b.swapped())), 0);
    }
    return ofRight(g.swapped(), b.swapped(), a.swapped()).swapped();
  }

  private static Plain ofRight(Plain g, Plain a, Plain b) {
    Plain repeated = a.broadcastTo(Dims.with(g.dims(), g.rank() - 1, a.dim(-1)));
    return Sums.matmul(byMatricesOf(b, repeated).swapped(), byMatricesOf(b, g)).reshape(b.dims());
  }

  /** Gives each matrix of b all the rows that meet it, in row-major order. */
  private static Plain byMatricesOf(Plain b, Plain rows) {
    int batch = b.rank() - 2;
    int[] order =
        IntStream.concat(
                IntStream.range(0, batch).filter(axis -> b.dim(axis) > 1),
                IntStream.range(0, b.rank()).filter(axis -> axis >= batch || b.dim(axis) == 1))
            .toArray();
    int width = rows.dim(-1);
    return rows.transpose(order).reshape(matrices(b), rows.size() / matrices(b) / width, width);
  }

  private static int matrices(Plain x) {
    return Dims.size(Sums.batchOf(x));
  }
}
