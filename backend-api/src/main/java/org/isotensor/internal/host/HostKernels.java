package org.isotensor.internal.host;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.elementwise.NamedLoops;
import org.isotensor.internal.host.elementwise.Predicates;
import org.isotensor.internal.host.elementwise.UnaryLoops;
import org.isotensor.internal.host.movement.Accumulation;
import org.isotensor.internal.host.movement.Gathered;
import org.isotensor.internal.host.movement.Joined;
import org.isotensor.internal.host.movement.Transposition;
import org.isotensor.internal.host.reduction.Ordering;
import org.isotensor.internal.host.reduction.Reduction;
import org.isotensor.internal.host.reduction.RunningSum;
import org.isotensor.internal.host.reduction.Selection;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;

/**
 * Every primitive, computed in Java on an engine's memory. Results do not depend on the engine or
 * on the number of threads. Unlike an engine's kernels, these also take the integer divisor -1, and
 * pooling windows with padding. The copies, the element-wise kernels and {@code scatterAdd} take
 * narrow dtypes too, and beside such an operand a number in the dtype of its arithmetic.
 *
 * @param <H> the engine's type of handle
 */
public final class HostKernels<H>
    implements HostNormalization<H>,
        HostAttention<H>,
        HostConvolution<H>,
        HostPooling<H>,
        HostContraction<H>,
        HostScatter<H>,
        HostArrangement<H>,
        HostStatistics<H> {
  private final Workers workers;
  private final ViewKernels<H> onViews;

  /** Uses only the engine's required methods and {@link Engine#heapArray}. */
  public HostKernels(Engine<H> engine, Workers workers) {
    this.workers = workers;
    this.onViews = new ViewKernels<>(engine, workers);
  }

  @Override
  public ViewKernels<H> onViews() {
    return onViews;
  }

  @Override
  public H constant(DType dtype, Shape shape, Number value) {
    Elements scalar = Elements.of(dtype, PrimitiveArrays.of(dtype, value));
    return store(Strided.repeat(scalar, (int) shape.size()), shape);
  }

  @Override
  public H unary(UnaryOp op, Operand<H> x) {
    return create(x.dtype(), x.shape(), out -> UnaryLoops.apply(workers, op, elements(x), out));
  }

  @Override
  public H binary(BinaryOp op, Operand<H> a, Operand<H> b, Shape result) {
    return create(
        ElementType.narrower(a.dtype(), b.dtype()),
        result,
        out -> BinaryLoops.apply(workers, op, spread(a, result), spread(b, result), out));
  }

  @Override
  public H elementwise(ElementFunction function, List<Operand<H>> operands, Shape result) {
    List<Elements> spread = operands.stream().map(x -> spread(x, result)).toList();
    DType dtype =
        ElementType.narrower(operands.get(0).dtype(), operands.get(operands.size() - 1).dtype());
    return create(dtype, result, out -> NamedLoops.apply(workers, function, spread, out));
  }

  @Override
  public H compare(Comparison op, Operand<H> a, Operand<H> b, Shape result) {
    return create(
        DType.BOOL,
        result,
        out ->
            Predicates.compare(op, a.dtype())
                .apply(workers, out, spread(a, result), spread(b, result)));
  }

  @Override
  public H where(Operand<H> condition, Operand<H> a, Operand<H> b, Shape result) {
    Elements mask = spread(condition, result);
    return create(
        a.dtype(),
        result,
        out ->
            Predicates.where(a.dtype())
                .apply(workers, out, mask, spread(a, result), spread(b, result)));
  }

  @Override
  public H cast(Operand<H> x, DType dtype) {
    return store(elements(x).as(dtype), x.shape());
  }

  @Override
  public H sum(Operand<H> x) {
    return reduce(Reduction.SUM, x);
  }

  @Override
  public H cumsum(Operand<H> x) {
    Axis axis = Axis.of(x.shape());
    return create(x.dtype(), x.shape(), out -> RunningSum.apply(workers, elements(x), axis, out));
  }

  @Override
  public H extreme(Extreme which, Operand<H> x) {
    return reduce(Reduction.of(which), x);
  }

  @Override
  public H argExtreme(Extreme which, Operand<H> x) {
    Axis axis = Axis.of(x.shape());
    return create(
        DType.INT64,
        axis.reduced(),
        out -> Ordering.argExtreme(workers, which, elements(x), axis, out));
  }

  @Override
  public H argsort(Operand<H> x, boolean descending) {
    Axis axis = Axis.of(x.shape());
    return create(
        DType.INT64,
        x.shape(),
        out -> Ordering.argsort(workers, elements(x), axis, descending, out));
  }

  @Override
  public H matmul(Operand<H> a, Operand<H> b, Shape result) {
    return onViews.matmul(
        a, Strides.rowMajor(a.shape()), b, Strides.rowMajor(b.shape()), a.dtype(), result);
  }

  @Override
  public H transpose(Operand<H> x, int[] permutation, Shape result) {
    int[] dims = x.shape().toIntArray();
    return create(
        x.dtype(),
        result,
        out -> Transposition.apply(workers, elements(x), dims, permutation, out));
  }

  @Override
  public H broadcast(Operand<H> x, Shape result) {
    return store(spread(x, result), result);
  }

  @Override
  public H slice(Operand<H> x, long start, long step, Shape result) {
    Axis axis = Axis.of(x.shape());
    return store(Strided.slice(elements(x), axis, (int) start, step, (int) result.dim(1)), result);
  }

  @Override
  public H flip(Operand<H> x) {
    return slice(x, x.shape().dim(1) - 1, -1, x.shape());
  }

  @Override
  public H concat(List<Operand<H>> parts, Shape result) {
    List<Elements> matrices = parts.stream().map(this::elements).toList();
    return store(new Joined(matrices, (int) result.dim(0), (int) result.size()), result);
  }

  @Override
  public H gather(Operand<H> x, int[] indices, Shape result) {
    return store(Gathered.of(workers, elements(x), Axis.of(x.shape()), indices), result);
  }

  @Override
  public H scatterAdd(Operand<H> x, int[] indices, Operand<H> updates) {
    Axis axis = Axis.of(x.shape());
    return create(
        x.dtype(),
        x.shape(),
        out ->
            Accumulation.scatterAdd(workers, elements(x), axis, indices, elements(updates), out));
  }

  /** Returns the indices of the {@code k} largest elements of each row of a matrix, in order. */
  public H topK(Operand<H> x, int k) {
    Shape result = Shape.of(x.shape().dim(0), k);
    return create(DType.INT64, result, out -> Selection.topK(workers, elements(x), k, out));
  }

  private H reduce(Reduction reduction, Operand<H> x) {
    Axis axis = Axis.of(x.shape());
    return create(
        x.dtype(), axis.reduced(), out -> reduction.apply(workers, elements(x), axis, out));
  }

  /**
   * Broadcasts an operand. A small one that will be read many times leaves the engine just once.
   */
  private Elements spread(Operand<H> x, Shape result) {
    Elements elements = elements(x);
    if (elements.isInEngine() && elements.size() < Math.min(result.size(), Elements.CHUNK)) {
      elements = Elements.of(x.dtype(), elements.readWhole(workers));
    }
    return Strided.broadcast(elements, x.shape(), result);
  }

  private H store(Elements view, Shape shape) {
    return create(view.dtype(), shape, out -> view.copyTo(workers, out));
  }
}
