package org.isotensor.internal.host;

import java.util.function.Consumer;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.host.movement.Transposition;
import org.isotensor.internal.host.product.Matmul;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.Permutation;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;

/**
 * The host kernels that read a view where it lies, given its source and its strides.
 *
 * @param <H> the engine's type of handle
 */
public record ViewKernels<H>(Engine<H> engine, Workers workers) {
  /** Reading a view in shorter runs than this is slower than moving it a box at a time. */
  public static final int SHORTEST_RUN = 16;

  /** Returns the view's elements in row-major order, read from the source as they are needed. */
  public Elements elements(Operand<H> source, Strides view) {
    Elements all = Elements.of(engine, source);
    return view.isWhole(all.size())
        ? all
        : Strided.of(all, view.origin(), view.dims(), view.strides());
  }

  /** Returns a new handle, whose shape is that of the view. */
  public H copy(Operand<H> source, Strides view) {
    return create(source.dtype(), view.shape(), out -> copy(source, view, out));
  }

  public void copy(Operand<H> source, Strides view, Elements target) {
    if (view.run() >= SHORTEST_RUN || view.size() == 1 || view.unrepeated().size() < view.size()) {
      elements(source, view).copyTo(workers, target);
      return;
    }
    int[] order = view.sourceOrder();
    Strides inOrder = view.permute(order);
    Transposition.apply(
        workers, elements(source, inOrder), inOrder.dims(), Permutation.inverse(order), target);
  }

  /**
   * Multiplies {@code [..., m, k]} by {@code [..., k, n]}, with the same batch axes, in a dtype
   * that holds both.
   */
  public H matmul(Operand<H> a, Strides inA, Operand<H> b, Strides inB, DType dtype, Shape result) {
    return create(
        dtype,
        result,
        out ->
            Matmul.apply(workers, Elements.of(engine, a), inA, Elements.of(engine, b), inB, out));
  }

  /** Copies a matrix into a larger one. */
  public void place(Operand<H> block, Operand<H> matrix, int top, int left) {
    Elements from = Elements.of(engine, block);
    Elements to = Elements.of(engine, matrix);
    int width = (int) block.shape().dim(1);
    int pitch = (int) matrix.shape().dim(1);
    workers.forEach(
        block.shape().dim(0),
        Elements.grain(width),
        (start, end) -> {
          try (Cursor rows = new Cursor(from)) {
            int at = rows.load((int) start * width, (int) (end - start) * width);
            for (int row = (int) start; row < end; row++, at += width) {
              to.write((top + row) * pitch + left, rows.array(), at, width);
            }
          }
        });
  }

  H create(DType dtype, Shape shape, Consumer<Elements> writer) {
    H handle = engine.allocate(dtype, shape);
    try {
      writer.accept(Elements.of(engine, new Operand<>(handle, dtype, shape)));
      return handle;
    } catch (RuntimeException | Error e) {
      engine.release(handle);
      throw e;
    }
  }
}
