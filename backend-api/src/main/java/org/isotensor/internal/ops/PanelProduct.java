package org.isotensor.internal.ops;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Simd;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * Has the engine multiply two large matrices of which one or both are narrow, by widening one panel
 * of each at a time. Without the Vector API, the host takes more than twice as long. Nothing here
 * is recorded.
 */
final class PanelProduct {
  private static final String OP = "matmul";

  /** With fewer rows or columns, the host is done before the panels are widened. */
  private static final int FEWEST_LINES = 8;

  /** Smaller products are not worth the calls into the engine. */
  private static final long FEWEST_TERMS = 1 << 22;

  /** The engine packs the other operand anew for each panel, so it has at least so many lines. */
  private static final int THINNEST = 32;

  /** A panel of so many elements is still in the cache when the engine reads it. */
  private static final int CACHED = 1 << 20;

  /** A panel has at most this share of the larger narrow operand's elements. */
  private static final int LEAST_PANELS = 4;

  private final Core core;
  private final Value a;
  private final Value b;
  private final int m;
  private final int k;
  private final int n;

  private PanelProduct(Value a, Value b, int m, int k, int n) {
    this.core = a.core;
    this.a = a;
    this.b = b;
    this.m = m;
    this.k = k;
    this.n = n;
  }

  /** Returns the float32 product, or null if the host should compute it. */
  static @Nullable Value tryRun(Product product) {
    Value a = product.a();
    long m = product.left().dim(-2);
    long k = product.left().dim(-1);
    long n = product.right().dim(-1);
    if (Simd.IS_USABLE
        || !a.core.offers.overrides(DType.FLOAT32).products()
        || product.shape().size() != m * n
        || Math.min(m, n) < FEWEST_LINES
        || m * n * k < FEWEST_TERMS) {
      return null;
    }
    PanelProduct panels = new PanelProduct(a, product.b(), (int) m, (int) k, (int) n);
    return panels.mostLines() < THINNEST
        ? null
        : Composition.unrecorded(a.core, OP, () -> panels.run(product.shape())).composed();
  }

  private int mostLines() {
    int share = Math.max(a.isNarrow() ? m : 0, b.isNarrow() ? n : 0) / LEAST_PANELS;
    return Math.min(share, Math.max(8 * THINNEST, CACHED / k));
  }

  /** Cuts a narrow operand's rows or columns evenly. */
  private int linesOfPanel(Value x, int lines) {
    return x.isNarrow() ? Elements.ceilDiv(lines, Elements.ceilDiv(lines, mostLines())) : lines;
  }

  private Value run(Shape shape) {
    return Reservation.filled(
        core,
        OP,
        DType.FLOAT32,
        shape,
        handle -> fill(new Operand<>(handle, DType.FLOAT32, Shape.of(m, n))));
  }

  private void fill(Operand<Object> result) {
    for (int left = 0, width; left < n; left += width) {
      width = Math.min(linesOfPanel(b, n), n - left);
      try (Value columns = panel(b, Shape.of(k, n), 1, left, width)) {
        for (int top = 0, height; top < m; top += height) {
          height = Math.min(linesOfPanel(a, m), m - top);
          Shape shape = Shape.of(height, width);
          try (Value rows = panel(a, Shape.of(m, k), 0, top, height);
              Value block = new Product(rows, rows.shape(), columns, columns.shape(), shape).run();
              Pins pins = new Pins(core, OP)) {
            core.hostOnViews.place(
                new Operand<>(pins.handle(block), DType.FLOAT32, shape), result, top, left);
          }
        }
      }
    }
  }

  /** Returns some rows or columns as float32. A matrix that lies by columns stays so. */
  private static Value panel(Value x, Shape seenAs, int axis, int start, int count) {
    if (!x.isNarrow()) {
      return x.alias(OP, seenAs);
    }
    try (Value view = Views.of(x, OP, seenAs, all -> all.slice(axis, start, 1, count))) {
      if (!view.isColumnMajor(view.shape())) {
        return Value.of(view.cast(DType.FLOAT32));
      }
      try (Value lines = swapped(view);
          Value widened = Value.of(lines.cast(DType.FLOAT32))) {
        return swapped(widened);
      }
    }
  }

  private static Value swapped(Value matrix) {
    return Views.of(matrix, OP, matrix.shape(), Strides::swapped);
  }
}
