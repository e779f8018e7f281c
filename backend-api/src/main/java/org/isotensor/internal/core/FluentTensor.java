package org.isotensor.internal.core;

import java.nio.Buffer;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.TopK;
import org.isotensor.Window;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.UnaryOp;

/** The fluent methods of a tensor, each a thin call into the class for its family of operations. */
abstract class FluentTensor implements Tensor {
  abstract CoreTensor self();

  @Override
  public float[] toFloatArray(Layout layout) {
    return Downloads.floats("toFloatArray", self(), layout);
  }

  @Override
  public float toFloat() {
    return Downloads.floats("toFloat", Downloads.single("toFloat", self()), Layout.ROW_MAJOR)[0];
  }

  @Override
  public double[] toDoubleArray(Layout layout) {
    return Downloads.doubles("toDoubleArray", self(), layout);
  }

  @Override
  public double toDouble() {
    return Downloads.doubles("toDouble", Downloads.single("toDouble", self()), Layout.ROW_MAJOR)[0];
  }

  @Override
  public int[] toIntArray(Layout layout) {
    return Downloads.ints("toIntArray", self(), layout);
  }

  @Override
  public int toInt() {
    return Downloads.ints("toInt", Downloads.single("toInt", self()), Layout.ROW_MAJOR)[0];
  }

  @Override
  public long[] toLongArray(Layout layout) {
    return Downloads.longs("toLongArray", self(), layout);
  }

  @Override
  public long toLong() {
    return Downloads.longs("toLong", Downloads.single("toLong", self()), Layout.ROW_MAJOR)[0];
  }

  @Override
  public boolean[] toBooleanArray(Layout layout) {
    return Downloads.booleans("toBooleanArray", self(), layout);
  }

  @Override
  public boolean toBoolean() {
    return Downloads.booleans("toBoolean", Downloads.single("toBoolean", self()), Layout.ROW_MAJOR)[
        0];
  }

  @Override
  public void read(Buffer target, Layout layout) {
    Downloads.read(self(), target, layout);
  }

  @Override
  public void read(long offset, Buffer target) {
    Downloads.read(self(), offset, target);
  }

  @Override
  public Tensor copyTo(Backend backend) {
    return Downloads.copy(self(), backend);
  }

  @Override
  public CoreTensor scalarLike(double value) {
    return Constants.scalarLike("scalarLike", self(), value);
  }

  @Override
  public CoreTensor scalarLike(long value) {
    return Constants.scalarLike("scalarLike", self(), value);
  }

  @Override
  public CoreTensor add(Tensor other) {
    return BinaryOps.apply(BinaryOp.ADD, self(), other);
  }

  @Override
  public CoreTensor add(double other) {
    return BinaryOps.apply(BinaryOp.ADD, self(), other);
  }

  @Override
  public CoreTensor add(long other) {
    return BinaryOps.apply(BinaryOp.ADD, self(), other);
  }

  @Override
  public CoreTensor sub(Tensor other) {
    return BinaryOps.apply(BinaryOp.SUB, self(), other);
  }

  @Override
  public CoreTensor sub(double other) {
    return BinaryOps.apply(BinaryOp.SUB, self(), other);
  }

  @Override
  public CoreTensor sub(long other) {
    return BinaryOps.apply(BinaryOp.SUB, self(), other);
  }

  @Override
  public CoreTensor mul(Tensor other) {
    return BinaryOps.apply(BinaryOp.MUL, self(), other);
  }

  @Override
  public CoreTensor mul(double other) {
    return BinaryOps.apply(BinaryOp.MUL, self(), other);
  }

  @Override
  public CoreTensor mul(long other) {
    return BinaryOps.apply(BinaryOp.MUL, self(), other);
  }

  @Override
  public CoreTensor div(Tensor other) {
    return BinaryOps.apply(BinaryOp.DIV, self(), other);
  }

  @Override
  public CoreTensor div(double other) {
    return BinaryOps.apply(BinaryOp.DIV, self(), other);
  }

  @Override
  public CoreTensor div(long other) {
    return BinaryOps.apply(BinaryOp.DIV, self(), other);
  }

  @Override
  public CoreTensor floorDiv(Tensor other) {
    return BinaryOps.apply(BinaryOp.FLOOR_DIV, self(), other);
  }

  @Override
  public CoreTensor floorDiv(double other) {
    return BinaryOps.apply(BinaryOp.FLOOR_DIV, self(), other);
  }

  @Override
  public CoreTensor floorDiv(long other) {
    return BinaryOps.apply(BinaryOp.FLOOR_DIV, self(), other);
  }

  @Override
  public CoreTensor mod(Tensor other) {
    return BinaryOps.apply(BinaryOp.MOD, self(), other);
  }

  @Override
  public CoreTensor mod(double other) {
    return BinaryOps.apply(BinaryOp.MOD, self(), other);
  }

  @Override
  public CoreTensor mod(long other) {
    return BinaryOps.apply(BinaryOp.MOD, self(), other);
  }

  @Override
  public CoreTensor pow(Tensor other) {
    return BinaryOps.apply(BinaryOp.POW, self(), other);
  }

  @Override
  public CoreTensor pow(double other) {
    return BinaryOps.apply(BinaryOp.POW, self(), other);
  }

  @Override
  public CoreTensor pow(long other) {
    return BinaryOps.apply(BinaryOp.POW, self(), other);
  }

  @Override
  public CoreTensor maximum(Tensor other) {
    return BinaryOps.apply(BinaryOp.MAXIMUM, self(), other);
  }

  @Override
  public CoreTensor maximum(double other) {
    return BinaryOps.apply(BinaryOp.MAXIMUM, self(), other);
  }

  @Override
  public CoreTensor maximum(long other) {
    return BinaryOps.apply(BinaryOp.MAXIMUM, self(), other);
  }

  @Override
  public CoreTensor minimum(Tensor other) {
    return BinaryOps.apply(BinaryOp.MINIMUM, self(), other);
  }

  @Override
  public CoreTensor minimum(double other) {
    return BinaryOps.apply(BinaryOp.MINIMUM, self(), other);
  }

  @Override
  public CoreTensor minimum(long other) {
    return BinaryOps.apply(BinaryOp.MINIMUM, self(), other);
  }

  @Override
  public CoreTensor eq(Tensor other) {
    return BinaryOps.compare(Comparison.EQ, self(), other);
  }

  @Override
  public CoreTensor eq(double other) {
    return BinaryOps.compare(Comparison.EQ, self(), other);
  }

  @Override
  public CoreTensor eq(long other) {
    return BinaryOps.compare(Comparison.EQ, self(), other);
  }

  @Override
  public CoreTensor ne(Tensor other) {
    return BinaryOps.compare(Comparison.NE, self(), other);
  }

  @Override
  public CoreTensor ne(double other) {
    return BinaryOps.compare(Comparison.NE, self(), other);
  }

  @Override
  public CoreTensor ne(long other) {
    return BinaryOps.compare(Comparison.NE, self(), other);
  }

  @Override
  public CoreTensor lt(Tensor other) {
    return BinaryOps.compare(Comparison.LT, self(), other);
  }

  @Override
  public CoreTensor lt(double other) {
    return BinaryOps.compare(Comparison.LT, self(), other);
  }

  @Override
  public CoreTensor lt(long other) {
    return BinaryOps.compare(Comparison.LT, self(), other);
  }

  @Override
  public CoreTensor le(Tensor other) {
    return BinaryOps.compare(Comparison.LE, self(), other);
  }

  @Override
  public CoreTensor le(double other) {
    return BinaryOps.compare(Comparison.LE, self(), other);
  }

  @Override
  public CoreTensor le(long other) {
    return BinaryOps.compare(Comparison.LE, self(), other);
  }

  @Override
  public CoreTensor gt(Tensor other) {
    return BinaryOps.compare(Comparison.GT, self(), other);
  }

  @Override
  public CoreTensor gt(double other) {
    return BinaryOps.compare(Comparison.GT, self(), other);
  }

  @Override
  public CoreTensor gt(long other) {
    return BinaryOps.compare(Comparison.GT, self(), other);
  }

  @Override
  public CoreTensor ge(Tensor other) {
    return BinaryOps.compare(Comparison.GE, self(), other);
  }

  @Override
  public CoreTensor ge(double other) {
    return BinaryOps.compare(Comparison.GE, self(), other);
  }

  @Override
  public CoreTensor ge(long other) {
    return BinaryOps.compare(Comparison.GE, self(), other);
  }

  @Override
  public CoreTensor rsub(double other) {
    return BinaryOps.apply(BinaryOp.SUB, other, self());
  }

  @Override
  public CoreTensor rsub(long other) {
    return BinaryOps.apply(BinaryOp.SUB, other, self());
  }

  @Override
  public CoreTensor rdiv(double other) {
    return BinaryOps.apply(BinaryOp.DIV, other, self());
  }

  @Override
  public CoreTensor rdiv(long other) {
    return BinaryOps.apply(BinaryOp.DIV, other, self());
  }

  @Override
  public CoreTensor and(Tensor other) {
    return BinaryOps.apply(BinaryOp.AND, self(), other);
  }

  @Override
  public CoreTensor and(boolean other) {
    return BinaryOps.apply(BinaryOp.AND, self(), other ? 1L : 0L);
  }

  @Override
  public CoreTensor or(Tensor other) {
    return BinaryOps.apply(BinaryOp.OR, self(), other);
  }

  @Override
  public CoreTensor or(boolean other) {
    return BinaryOps.apply(BinaryOp.OR, self(), other ? 1L : 0L);
  }

  @Override
  public CoreTensor where(Tensor ifTrue, Tensor ifFalse) {
    return BinaryOps.where(self(), ifTrue, ifFalse);
  }

  @Override
  public CoreTensor where(Tensor ifTrue, double ifFalse) {
    return BinaryOps.where(self(), ifTrue, ifFalse);
  }

  @Override
  public CoreTensor where(Tensor ifTrue, long ifFalse) {
    return BinaryOps.where(self(), ifTrue, ifFalse);
  }

  @Override
  public CoreTensor where(double ifTrue, Tensor ifFalse) {
    return BinaryOps.where(self(), ifTrue, ifFalse);
  }

  @Override
  public CoreTensor where(long ifTrue, Tensor ifFalse) {
    return BinaryOps.where(self(), ifTrue, ifFalse);
  }

  @Override
  public CoreTensor clip(Tensor min, Tensor max) {
    return BinaryOps.clip(self(), min, max);
  }

  @Override
  public CoreTensor clip(double min, double max) {
    return BinaryOps.clip(self(), min, max);
  }

  @Override
  public CoreTensor clip(long min, long max) {
    return BinaryOps.clip(self(), min, max);
  }

  @Override
  public CoreTensor cast(DType dtype) {
    return UnaryOps.cast("cast", self(), dtype);
  }

  @Override
  public CoreTensor not() {
    return UnaryOps.apply(UnaryOp.NOT, self());
  }

  @Override
  public CoreTensor neg() {
    return UnaryOps.apply(UnaryOp.NEG, self());
  }

  @Override
  public CoreTensor abs() {
    return UnaryOps.apply(UnaryOp.ABS, self());
  }

  @Override
  public CoreTensor sign() {
    return UnaryOps.apply(UnaryOp.SIGN, self());
  }

  @Override
  public CoreTensor square() {
    return UnaryOps.apply(UnaryOp.SQUARE, self());
  }

  @Override
  public CoreTensor sqrt() {
    return UnaryOps.apply(UnaryOp.SQRT, self());
  }

  @Override
  public CoreTensor exp() {
    return UnaryOps.apply(UnaryOp.EXP, self());
  }

  @Override
  public CoreTensor log() {
    return UnaryOps.apply(UnaryOp.LOG, self());
  }

  @Override
  public CoreTensor log10() {
    return UnaryOps.apply(UnaryOp.LOG10, self());
  }

  @Override
  public CoreTensor log1p() {
    return UnaryOps.apply(UnaryOp.LOG1P, self());
  }

  @Override
  public CoreTensor floor() {
    return UnaryOps.apply(UnaryOp.FLOOR, self());
  }

  @Override
  public CoreTensor ceil() {
    return UnaryOps.apply(UnaryOp.CEIL, self());
  }

  @Override
  public CoreTensor round() {
    return UnaryOps.apply(UnaryOp.ROUND, self());
  }

  @Override
  public CoreTensor sin() {
    return UnaryOps.apply(UnaryOp.SIN, self());
  }

  @Override
  public CoreTensor cos() {
    return UnaryOps.apply(UnaryOp.COS, self());
  }

  @Override
  public CoreTensor tan() {
    return UnaryOps.apply(UnaryOp.TAN, self());
  }

  @Override
  public CoreTensor asin() {
    return UnaryOps.apply(UnaryOp.ASIN, self());
  }

  @Override
  public CoreTensor acos() {
    return UnaryOps.apply(UnaryOp.ACOS, self());
  }

  @Override
  public CoreTensor atan() {
    return UnaryOps.apply(UnaryOp.ATAN, self());
  }

  @Override
  public CoreTensor sinh() {
    return UnaryOps.apply(UnaryOp.SINH, self());
  }

  @Override
  public CoreTensor cosh() {
    return UnaryOps.apply(UnaryOp.COSH, self());
  }

  @Override
  public CoreTensor tanh() {
    return UnaryOps.apply(UnaryOp.TANH, self());
  }

  @Override
  public CoreTensor erf() {
    return UnaryOps.apply(UnaryOp.ERF, self());
  }

  @Override
  public CoreTensor sigmoid() {
    return UnaryOps.apply(UnaryOp.SIGMOID, self());
  }

  @Override
  public CoreTensor softplus() {
    return UnaryOps.apply(UnaryOp.SOFTPLUS, self());
  }

  @Override
  public CoreTensor relu() {
    return UnaryOps.apply(UnaryOp.RELU, self());
  }

  @Override
  public CoreTensor sum() {
    return sum(Shapes.allAxes(shape()));
  }

  @Override
  public CoreTensor sum(int... axes) {
    return ReductionOps.sum("sum", self(), axes, /* keepDims= */ false);
  }

  @Override
  public CoreTensor sumKeepDims() {
    return sumKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  public CoreTensor sumKeepDims(int... axes) {
    return ReductionOps.sum("sum", self(), axes, /* keepDims= */ true);
  }

  @Override
  public CoreTensor mean() {
    return mean(Shapes.allAxes(shape()));
  }

  @Override
  public CoreTensor mean(int... axes) {
    return ReductionOps.mean(self(), axes, /* keepDims= */ false);
  }

  @Override
  public CoreTensor meanKeepDims() {
    return meanKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  public CoreTensor meanKeepDims(int... axes) {
    return ReductionOps.mean(self(), axes, /* keepDims= */ true);
  }

  @Override
  public CoreTensor max() {
    return max(Shapes.allAxes(shape()));
  }

  @Override
  public CoreTensor max(int... axes) {
    return ReductionOps.extreme(Extreme.MAX, self(), axes, /* keepDims= */ false);
  }

  @Override
  public CoreTensor maxKeepDims() {
    return maxKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  public CoreTensor maxKeepDims(int... axes) {
    return ReductionOps.extreme(Extreme.MAX, self(), axes, /* keepDims= */ true);
  }

  @Override
  public CoreTensor min() {
    return min(Shapes.allAxes(shape()));
  }

  @Override
  public CoreTensor min(int... axes) {
    return ReductionOps.extreme(Extreme.MIN, self(), axes, /* keepDims= */ false);
  }

  @Override
  public CoreTensor minKeepDims() {
    return minKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  public CoreTensor minKeepDims(int... axes) {
    return ReductionOps.extreme(Extreme.MIN, self(), axes, /* keepDims= */ true);
  }

  @Override
  public CoreTensor argmax(int axis) {
    return OrderOps.argExtreme(Extreme.MAX, self(), axis);
  }

  @Override
  public CoreTensor argmin(int axis) {
    return OrderOps.argExtreme(Extreme.MIN, self(), axis);
  }

  @Override
  public CoreTensor argsort(int axis) {
    return OrderOps.argsort("argsort", self(), axis, /* descending= */ false);
  }

  @Override
  public TopK topK(int k, int axis) {
    return OrderOps.topK(self(), k, axis);
  }

  @Override
  public CoreTensor cumsum(int axis) {
    return ReductionOps.cumsum(self(), axis);
  }

  @Override
  public CoreTensor matmul(Tensor other) {
    return MatmulOps.matmul(self(), other);
  }

  @Override
  public CoreTensor gelu() {
    return NormalizationOps.gelu(self());
  }

  @Override
  public CoreTensor softmax(int axis) {
    return NormalizationOps.softmax(self(), axis);
  }

  @Override
  public CoreTensor logSoftmax(int axis) {
    return NormalizationOps.logSoftmax(self(), axis);
  }

  @Override
  public CoreTensor l2Normalize(int axis) {
    return NormalizationOps.l2Normalize(self(), axis);
  }

  @Override
  public CoreTensor layerNorm(int axis, double epsilon) {
    return NormalizationOps.layerNorm(self(), axis, epsilon);
  }

  @Override
  public CoreTensor layerNorm(Tensor scale, Tensor bias, double epsilon) {
    return NormalizationOps.layerNorm(self(), scale, bias, epsilon);
  }

  @Override
  public CoreTensor reshape(long... dims) {
    return ShapeOps.reshape(self(), Layout.ROW_MAJOR, dims);
  }

  @Override
  public CoreTensor reshape(Shape shape) {
    return ShapeOps.reshape(self(), shape);
  }

  @Override
  public CoreTensor squeeze() {
    return ShapeOps.squeeze(self());
  }

  @Override
  public CoreTensor squeeze(int... axes) {
    return ShapeOps.squeeze(self(), axes);
  }

  @Override
  public CoreTensor expandDims(int axis) {
    return ShapeOps.expandDims("expandDims", self(), axis);
  }

  @Override
  public CoreTensor transpose() {
    return MovementOps.transpose(self());
  }

  @Override
  public CoreTensor transpose(int... permutation) {
    return MovementOps.transpose(self(), permutation);
  }

  @Override
  public CoreTensor broadcastTo(Shape shape) {
    return MovementOps.broadcastTo(self(), shape);
  }

  @Override
  public CoreTensor slice(int axis, long start, long stop) {
    return slice(axis, start, stop, 1);
  }

  @Override
  public CoreTensor slice(int axis, long start, long stop, long step) {
    return MovementOps.slice(self(), axis, start, stop, step);
  }

  @Override
  public CoreTensor flip() {
    return flip(Shapes.allAxes(shape()));
  }

  @Override
  public CoreTensor flip(int... axes) {
    return MovementOps.flip(self(), axes);
  }

  @Override
  public CoreTensor tile(int... repeats) {
    return MovementOps.tile(self(), repeats);
  }

  @Override
  public CoreTensor diag() {
    return MovementOps.diag(self());
  }

  @Override
  public CoreTensor concat(int axis, Tensor... others) {
    return JoinOps.concat(self().core, JoinOps.listOf("concat", self(), others), axis);
  }

  @Override
  public CoreTensor stack(int axis, Tensor... others) {
    return JoinOps.stack(self().core, JoinOps.listOf("stack", self(), others), axis);
  }

  @Override
  public List<Tensor> split(int axis, int parts) {
    return JoinOps.split(self(), axis, parts);
  }

  @Override
  public List<Tensor> split(int axis, long[] lengths) {
    return JoinOps.split(self(), axis, lengths);
  }

  @Override
  public CoreTensor pad(long[] before, long[] after) {
    return pad(before, after, 0);
  }

  @Override
  public CoreTensor pad(long[] before, long[] after, double value) {
    return JoinOps.pad(self(), before, after, value);
  }

  @Override
  public CoreTensor pad(long[] before, long[] after, long value) {
    return JoinOps.pad(self(), before, after, value);
  }

  @Override
  public CoreTensor gather(Tensor indices, int axis) {
    return IndexingOps.gather(self(), indices, axis);
  }

  @Override
  public CoreTensor takeAlongAxis(Tensor indices, int axis) {
    return IndexingOps.takeAlongAxis(self(), indices, axis);
  }

  @Override
  public CoreTensor scatterAdd(Tensor indices, Tensor updates, int axis) {
    return IndexingOps.scatterAdd(self(), indices, updates, axis);
  }

  @Override
  public CoreTensor oneHot(int depth) {
    return oneHot(depth, DType.FLOAT32);
  }

  @Override
  public CoreTensor oneHot(int depth, DType dtype) {
    return IndexingOps.oneHot(self(), depth, dtype);
  }

  @Override
  public CoreTensor im2col(Window window) {
    return ConvolutionOps.im2col(self(), window);
  }

  @Override
  public CoreTensor col2im(long height, long width, Window window) {
    return ConvolutionOps.col2im(self(), height, width, window);
  }

  @Override
  public CoreTensor conv2d(Tensor kernel, int stride, int padding, int dilation) {
    return ConvolutionOps.conv2d(self(), kernel, stride, padding, dilation);
  }

  @Override
  public CoreTensor conv2d(Tensor kernel, Window window) {
    return ConvolutionOps.conv2d(self(), kernel, window);
  }

  @Override
  public CoreTensor maxPool2d(Window window) {
    return PoolingOps.max(self(), window);
  }

  @Override
  public CoreTensor avgPool2d(Window window) {
    return PoolingOps.mean(self(), window);
  }

  @Override
  public CoreTensor stopGradient() {
    return self().alias("stopGradient", shape());
  }
}
