package org.isotensor.internal.host.product;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.isotensor.DType;
import org.isotensor.internal.parallel.Simd;

/**
 * A route for one product, or for the transposed product, which swaps the operands' roles.
 *
 * @param cost the estimated cycles for one matrix
 */
record Plan(Route route, boolean isTransposed, double cost) {
  /** Only the Vector API tells how many bytes a vector has. */
  private static final int WIDEST_VECTOR = 64;

  private static final Map<DType, List<Route>> ROUTES =
      Map.of(
          DType.FLOAT32, routes(DType.FLOAT32, new FloatLoops()),
          DType.FLOAT64, routes(DType.FLOAT64, new DoubleLoops()),
          DType.INT64, routes(DType.INT64, new LongLoops()));

  static List<Route> routes(DType dtype) {
    return Objects.requireNonNull(ROUTES.get(dtype));
  }

  private static List<Route> routes(DType dtype, MatmulLoops loops) {
    int bytes = dtype.byteSize();
    List<Route> routes = new ArrayList<>(List.of(new ChainRoute(loops)));
    if (Simd.IS_USABLE && dtype.isFloat()) {
      Tile tile = dtype == DType.FLOAT32 ? VectorFloatTile.create() : VectorDoubleTile.create();
      // A tile is two vectors wide.
      routes.add(new RowRoute(loops, bytes, tile.columns() / 2));
      routes.add(new TileRoute(tile));
    } else {
      routes.add(new RowRoute(loops, bytes, WIDEST_VECTOR / bytes));
    }
    if (dtype == DType.FLOAT32) {
      routes.add(
          new NarrowRoute(Simd.IS_USABLE ? VectorNarrowChains.create() : new ScalarNarrowChains()));
    }
    return List.copyOf(routes);
  }

  static Plan cheapest(Sheet left, Sheet right) {
    boolean isVector = left.rows() == 1 || right.columns() == 1;
    double turning = isVector ? 0 : 50 + 1.5 * left.rows() * right.columns();
    Plan best = null;
    for (Route route : routes(left.elements().dtype())) {
      double straight = route.cost(left, right);
      double transposed = route.cost(right.transposed(), left.transposed()) + turning;
      if (best == null || Math.min(straight, transposed) < best.cost) {
        best = new Plan(route, transposed < straight, Math.min(straight, transposed));
      }
    }
    return Objects.requireNonNull(best);
  }
}
