package org.isotensor.internal.host;

import org.isotensor.internal.parallel.Workers;

/** Batched matrix products. */
final class Matmul {
  private Matmul() {}

  static void apply(Workers workers, Elements a, Elements b, int m, int k, int n, Elements result) {
    Elements target = result.widened();
    Object left = a.widened().readWhole(workers);
    Object right = b.widened().readWhole(workers);
    target.writeInParts(
        workers,
        Elements.grain((long) k * n) * n,
        (offset, to, at, count) -> {
          for (int done = 0; done < count; done += n) {
            int row = (offset + done) / n;
            Object sums = PrimitiveArrays.allocate(target.dtype(), n);
            for (int p = 0; p < k; p++) {
              int start = (row / m * k + p) * n;
              if (sums instanceof double[] c && right instanceof double[] y) {
                double x = ((double[]) left)[row * k + p];
                for (int j = 0; j < n; j++) {
                  c[j] += x * y[start + j];
                }
              } else if (sums instanceof long[] c && right instanceof long[] y) {
                long x = ((long[]) left)[row * k + p];
                for (int j = 0; j < n; j++) {
                  c[j] += x * y[start + j];
                }
              }
            }
            System.arraycopy(sums, 0, to, at + done, n);
          }
        });
  }
}
