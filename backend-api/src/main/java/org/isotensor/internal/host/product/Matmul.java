package org.isotensor.internal.host.product;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Simd;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.Strides;

/**
 * Batches of matrix products, with operands in any layout. Each element's terms are cut into chains
 * of 256 fused multiply-adds that start from zero, and the chains are added to zero in order. So no
 * route, block or thread changes a bit, and nor does computing the transposed product instead.
 */
public final class Matmul {
  /** Work of about so many cycles is worth handing to another thread. */
  private static final double SHARE = 40_000;

  private static final Map<DType, List<Route>> ROUTES =
      Map.of(
          DType.FLOAT32, routes(DType.FLOAT32, new FloatLoops()),
          DType.FLOAT64, routes(DType.FLOAT64, new DoubleLoops()),
          DType.INT64, routes(DType.INT64, new LongLoops()));

  /** An operand, whose strides are those of {@code [..., rows, columns]}. */
  private record Batch(Elements elements, Strides strides) {
    Sheet matrix(int index) {
      int origin = strides.origin();
      for (int axis = strides.rank() - 3, rest = index; rest > 0; axis--) {
        origin += rest % strides.dim(axis) * strides.stride(axis);
        rest /= strides.dim(axis);
      }
      return new Sheet(
          elements,
          origin,
          strides.dim(-2),
          strides.dim(-1),
          strides.stride(-2),
          strides.stride(-1));
    }
  }

  /** A route, for the product itself or for the transposed one. */
  private record Plan(Route route, boolean isTransposed, double cost) {}

  private final Batch a;
  private final Batch b;
  private final Elements result;
  private final int m;
  private final int n;
  private final Plan plan;

  private Matmul(Batch a, Batch b, Elements result) {
    this.a = a;
    this.b = b;
    this.result = result;
    this.m = a.strides.dim(-2);
    this.n = b.strides.dim(-1);
    this.plan = cheapest(a.matrix(0), b.matrix(0));
  }

  /** Multiplies dense {@code [batch, m, k]} by dense {@code [batch, k, n]}. */
  public static void apply(
      Workers workers, Elements a, Elements b, int m, int k, int n, Elements result) {
    int batch = result.size() / m / n;
    Strides inA = Strides.rowMajor(Shape.of(batch, m, k));
    apply(workers, a, inA, b, Strides.rowMajor(Shape.of(batch, k, n)), result);
  }

  /** Multiplies {@code [..., m, k]} by {@code [..., k, n]}, with the same batch axes. */
  public static void apply(
      Workers workers, Elements a, Strides inA, Elements b, Strides inB, Elements result) {
    DType dtype = a.dtype().isFloat() ? a.dtype() : DType.INT64;
    new Matmul(new Batch(a.as(dtype), inA), new Batch(b.as(dtype), inB), result.as(dtype))
        .run(workers);
  }

  private static List<Route> routes(DType dtype, MatmulLoops loops) {
    List<Route> routes = new ArrayList<>();
    routes.add(new ChainRoute(loops));
    routes.add(new RowRoute(loops, dtype.byteSize()));
    if (Simd.IS_USABLE && dtype.isFloat()) {
      routes.add(
          new TileRoute(
              dtype == DType.FLOAT32 ? VectorFloatTile.create() : VectorDoubleTile.create()));
    }
    return List.copyOf(routes);
  }

  private static Plan cheapest(Sheet left, Sheet right) {
    boolean isVector = left.rows() == 1 || right.columns() == 1;
    double turning = isVector ? 0 : 50 + 1.5 * left.rows() * right.columns();
    Plan best = null;
    for (Route route : Objects.requireNonNull(ROUTES.get(left.elements().dtype()))) {
      double straight = route.cost(left, right);
      double transposed = route.cost(right.transposed(), left.transposed()) + turning;
      if (best == null || Math.min(straight, transposed) < best.cost) {
        best = new Plan(route, transposed < straight, Math.min(straight, transposed));
      }
    }
    return Objects.requireNonNull(best);
  }

  private void run(Workers workers) {
    int batch = result.size() / m / n;
    int rows = plan.isTransposed ? n : m;
    int columns = plan.isTransposed ? m : n;
    int shares = (int) Math.max(1, Math.min(workers.threads(), plan.cost * batch / SHARE));
    Blocking blocks = Blocking.of(batch, rows, columns, plan.route, shares);
    int count = batch * blocks.count();
    // Several tasks for each thread even out the work if one of them is late.
    int tasks = (int) Math.max(1, Math.min(8.0 * workers.threads(), plan.cost * batch / SHARE));
    workers.forEach(
        count,
        Elements.ceilDiv(count, tasks),
        (start, end) -> {
          Workspace space = Workspace.of(result.dtype());
          for (int index = (int) start; index < end; index++) {
            multiply(index / blocks.count(), blocks, index % blocks.count(), space);
          }
        });
  }

  private void multiply(int matrix, Blocking blocks, int block, Workspace space) {
    Sheet product = new Sheet(result, matrix * m * n, m, n, n, 1);
    Sheet factors = plan.isTransposed ? b.matrix(matrix).transposed() : a.matrix(matrix);
    Sheet lanes = plan.isTransposed ? a.matrix(matrix).transposed() : b.matrix(matrix);
    int top = blocks.top(block);
    int left = blocks.left(block);
    int height = Math.min(blocks.height(), factors.rows() - top);
    int width = Math.min(blocks.width(), lanes.columns() - left);
    Sheet target =
        (plan.isTransposed ? product.transposed() : product).part(top, height, left, width);
    boolean isDirect = target.isInArray() && target.hasDenseRows();
    Sheet totals = isDirect ? target : space.totals.sheet(height, width, Workspace.pitch(width));
    plan.route.multiply(
        factors.part(top, height, 0, factors.columns()),
        lanes.part(0, lanes.rows(), left, width),
        totals,
        space);
    if (isDirect) {
      return;
    }
    if (!plan.isTransposed) {
      totals.copyTo(target);
    } else if (target.isInArray()) {
      totals.transposed().copyTo(target.transposed());
    } else {
      totals.transposed().inDenseRows(space.staging, space.staging).copyTo(target.transposed());
    }
  }
}
