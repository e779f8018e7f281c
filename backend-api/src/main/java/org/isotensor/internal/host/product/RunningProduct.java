package org.isotensor.internal.host.product;

import java.util.Objects;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Loan;
import org.jspecify.annotations.Nullable;

/**
 * One product on the calling thread, whose terms arrive a part at a time, so that neither operand
 * need exist as a whole. It has the bits that {@link Matmul} gives.
 */
public final class RunningProduct {
  /** The first part is all terms or a multiple of so many; each later one but the last, so many. */
  public static final int CHAIN = Route.CHAIN;

  private final Loan loan;
  private final int terms;
  private @Nullable Sums sums;

  /** The totals are transposed if the plan is. */
  private record Sums(Plan plan, Blocking blocks, Sheet totals) {}

  private @Nullable Sheet chains;

  /** Takes its arrays from a loan of the operands' dtype. */
  public RunningProduct(Loan loan, int terms) {
    this.loan = loan;
    this.terms = terms;
  }

  /** Adds the next terms, which are some columns of the left operand and rows of the right. */
  public void add(Sheet left, Sheet right) {
    if (sums == null) {
      sums = plan(left, right);
      multiply(sums, left, right, sums.totals);
      return;
    }
    Sheet totals = sums.totals;
    if (chains == null) {
      chains = Sheet.from(loan, totals.rows(), totals.columns());
    }
    multiply(sums, left, right, chains);
    MatmulLoops loops =
        totals.elements().dtype() == DType.FLOAT32 ? new FloatLoops() : new DoubleLoops();
    loops.addAndClear(chains.array(), totals.array(), totals.elements().size());
  }

  /** Returns the product, with dense rows in an array of the loan. */
  public Sheet result() {
    Sums all = Objects.requireNonNull(sums);
    if (!all.plan.isTransposed()) {
      return all.totals;
    }
    Sheet turned = all.totals.transposed();
    Sheet copy = Sheet.from(loan, turned.rows(), turned.columns());
    turned.copyTo(copy);
    return copy;
  }

  private Sums plan(Sheet left, Sheet right) {
    int m = left.rows();
    int n = right.columns();
    // Only their sizes and strides count here, so the sheets may reach past their elements.
    Plan plan = Plan.cheapest(left.part(0, m, 0, terms), right.part(0, terms, 0, n));
    int rows = plan.isTransposed() ? n : m;
    int columns = plan.isTransposed() ? m : n;
    return new Sums(
        plan, Blocking.of(1, rows, columns, plan.route(), 1), Sheet.from(loan, rows, columns));
  }

  private static void multiply(Sums sums, Sheet left, Sheet right, Sheet target) {
    Sheet factors = sums.plan.isTransposed() ? right.transposed() : left;
    Sheet lanes = sums.plan.isTransposed() ? left.transposed() : right;
    Workspace space = Workspace.of(target.elements().dtype());
    for (int block = 0; block < sums.blocks.count(); block++) {
      int top = sums.blocks.top(block);
      int first = sums.blocks.left(block);
      int height = Math.min(sums.blocks.height(), target.rows() - top);
      int width = Math.min(sums.blocks.width(), target.columns() - first);
      sums.plan
          .route()
          .multiply(
              factors.part(top, height, 0, factors.columns()),
              lanes.part(0, lanes.rows(), first, width),
              target.part(top, height, first, width),
              space);
    }
  }
}
