package org.isotensor.internal.host.product;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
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

  private final Batch a;
  private final Batch b;
  private final Elements result;
  private final int m;
  private final int n;

  Matmul(Elements a, Strides inA, Elements b, Strides inB, Elements result) {
    DType dtype = result.dtype().isFloat() ? result.dtype() : DType.INT64;
    this.a = new Batch(a.as(dtype), inA);
    this.b = new Batch(b.as(dtype), inB);
    this.result = result.as(dtype);
    this.m = inA.dim(-2);
    this.n = inB.dim(-1);
  }

  /** Multiplies {@code [..., m, k]} by {@code [..., k, n]}, with the same batch axes. */
  public static void apply(
      Workers workers, Elements a, Strides inA, Elements b, Strides inB, Elements result) {
    Matmul product = new Matmul(a, inA, b, inB, result);
    product.run(workers, Plan.cheapest(product.a.matrix(0), product.b.matrix(0)));
  }

  void run(Workers workers, Plan plan) {
    int batch = result.size() / m / n;
    int rows = plan.isTransposed() ? n : m;
    int columns = plan.isTransposed() ? m : n;
    int shares = (int) Math.max(1, Math.min(workers.threads(), plan.cost() * batch / SHARE));
    Blocking blocks = Blocking.of(batch, rows, columns, plan.route(), shares);
    int count = batch * blocks.count();
    // Several tasks for each thread even out the work if one of them is late.
    int tasks = (int) Math.max(1, Math.min(8.0 * workers.threads(), plan.cost() * batch / SHARE));
    workers.forEach(
        count,
        Elements.ceilDiv(count, tasks),
        (start, end) -> {
          Workspace space = Workspace.of(result.dtype());
          for (int index = (int) start; index < end; index++) {
            multiply(plan, index / blocks.count(), blocks, index % blocks.count(), space);
          }
        });
  }

  private void multiply(Plan plan, int matrix, Blocking blocks, int block, Workspace space) {
    Sheet product = new Sheet(result, matrix * m * n, m, n, n, 1);
    Sheet factors = plan.isTransposed() ? b.matrix(matrix).transposed() : a.matrix(matrix);
    Sheet lanes = plan.isTransposed() ? a.matrix(matrix).transposed() : b.matrix(matrix);
    int top = blocks.top(block);
    int left = blocks.left(block);
    int height = Math.min(blocks.height(), factors.rows() - top);
    int width = Math.min(blocks.width(), lanes.columns() - left);
    Sheet target =
        (plan.isTransposed() ? product.transposed() : product).part(top, height, left, width);
    boolean isDirect = target.isInArray() && target.hasDenseRows();
    Sheet totals = isDirect ? target : space.totals.sheet(height, width, Workspace.pitch(width));
    plan.route()
        .multiply(
            factors.part(top, height, 0, factors.columns()),
            lanes.part(0, lanes.rows(), left, width),
            totals,
            space);
    if (isDirect) {
      return;
    }
    if (!plan.isTransposed()) {
      totals.copyTo(target);
    } else if (target.isInArray()) {
      totals.transposed().copyTo(target.transposed());
    } else {
      totals.transposed().inDenseRows(space.staging, space.staging).copyTo(target.transposed());
    }
  }
}
