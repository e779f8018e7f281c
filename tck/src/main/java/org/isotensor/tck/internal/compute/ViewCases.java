package org.isotensor.tck.internal.compute;

import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;

/** Operations on views that nothing has copied yet. */
final class ViewCases {
  private static final long END = Long.MAX_VALUE;
  private static final ViewOf X = ViewOf.ALL;

  /** A way to get a batch of matrices as a view, and the shape of the source that it needs. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Layout(ViewOf view, int... source) {}

  private ViewCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.large("10.8", "reading views", ALL, ViewCases::reading),
        Family.large("10.8", "sums of views", NUMBERS, ViewCases::sums),
        Family.large("10.8", "products of views", NUMBERS, ViewCases::products));
  }

  private static List<Layout> layouts(int batch, int rows, int columns) {
    return List.of(
        new Layout(X, batch, rows, columns),
        new Layout(X.swapped(), batch, columns, rows),
        new Layout(X.withoutFirst(0), batch + 1, rows, columns),
        new Layout(X.withoutLast(1), batch, rows + 1, columns),
        new Layout(X.withoutFirst(2).withoutFirst(1), batch, rows + 1, columns + 1),
        new Layout(X.withoutLast(1).swapped(), batch, columns + 1, rows),
        new Layout(X.swapped().withoutFirst(1), batch, columns, rows + 1),
        new Layout(X.slice(1, 0, END, 2), batch, 2 * rows - 1, columns),
        new Layout(X.slice(2, 1, END, 3), batch, rows, 3 * columns),
        new Layout(X.transpose(1, 0, 2), rows, batch, columns),
        new Layout(X.withoutFirst(0).transpose(1, 2, 0), columns + 1, batch, rows),
        new Layout(X.transpose(2, 0, 1), rows, columns, batch),
        new Layout(X.withoutFirst(0).reshape(batch, rows, columns), batch * rows * columns + 1),
        new Layout(X.broadcastTo(batch, rows, columns), rows, columns),
        new Layout(X.broadcastTo(batch, rows, columns), batch, 1, columns));
  }

  private static void reading(Cases c) {
    // Rows on both sides of the length from which a view is read where it lies.
    for (int columns : new int[] {1, 5, 40}) {
      for (Layout layout : layouts(3, 4, columns)) {
        Dense source = c.fragile(layout.source);
        c.add(layout.view.copy(), source);
        c.add(layout.view.copy().settled(), source);
      }
    }
    for (Layout layout : layouts(3, Cases.ROWS, 263)) {
      c.add(layout.view.copy().settled(), c.values(layout.source));
    }
  }

  private static void sums(Cases c) {
    Op add = ElementwiseOps.of(Binary.ADD);
    for (int columns : new int[] {5, 40}) {
      List<Layout> layouts = layouts(3, 4, columns);
      for (Layout left : layouts) {
        for (Layout right : List.of(left, layouts.get(0), layouts.get(layouts.size() - 1))) {
          c.add(add.ofViews(left.view, right.view), c.values(left.source), c.values(right.source));
        }
      }
    }
  }

  private static void products(Cases c) {
    // Where an engine declines, a thin product goes another way than a wide one.
    int[][] sizes = {{3, 1, 9, 7}, {3, 6, 5, 7}, {1, 7, 5, 1}, {2, 6, 1, 5}};
    for (int[] size : sizes) {
      for (Layout left : layouts(size[0], size[1], size[2])) {
        for (Layout right : layouts(size[0], size[2], size[3])) {
          c.add(
              ProductOps.MATMUL.ofViews(left.view, right.view),
              c.values(left.source),
              c.values(right.source));
        }
      }
    }
  }
}
