package org.isotensor;

import java.nio.Buffer;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An immutable array in an engine's memory, safe to share between threads. Every operation returns
 * a new tensor, which the innermost {@link Scope} of the calling thread owns; without one, the
 * caller closes it. Storage that tensors share is freed when the last of them closes.
 *
 * <p>Operations follow NumPy: operands broadcast, and negative axes and indices count from the end.
 * Dtypes never mix: use {@link #cast}. A scalar operand is rounded to a float tensor's dtype, and
 * must be exact in any other. Integers wrap on overflow, and {@code BOOL} has an order but no
 * arithmetic. {@link Backend} lists the exceptions.
 */
public interface Tensor extends GradientSource, AutoCloseable {
  /**
   * Returns the elements in row-major order. Needs {@code FLOAT32} or {@code BOOL}, so that nothing
   * is lost.
   */
  default float[] toFloatArray() {
    return toFloatArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toFloatArray()}, in the given layout. */
  float[] toFloatArray(Layout layout);

  /** Returns the only element, on the terms of {@link #toFloatArray()}. */
  float toFloat();

  /**
   * Returns the elements in row-major order. Needs any dtype but {@code INT64}, so that nothing is
   * lost.
   */
  default double[] toDoubleArray() {
    return toDoubleArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toDoubleArray()}, in the given layout. */
  double[] toDoubleArray(Layout layout);

  /** Returns the only element, on the terms of {@link #toDoubleArray()}. */
  double toDouble();

  /**
   * Returns the elements in row-major order. Needs {@code INT32} or {@code BOOL}, so that nothing
   * is lost.
   */
  default int[] toIntArray() {
    return toIntArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toIntArray()}, in the given layout. */
  int[] toIntArray(Layout layout);

  /** Returns the only element, on the terms of {@link #toIntArray()}. */
  int toInt();

  /**
   * Returns the elements in row-major order. Needs an integer dtype or {@code BOOL}, so that
   * nothing is lost.
   */
  default long[] toLongArray() {
    return toLongArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toLongArray()}, in the given layout. */
  long[] toLongArray(Layout layout);

  /** Returns the only element, on the terms of {@link #toLongArray()}. */
  long toLong();

  /** Returns the elements in row-major order. Needs {@code BOOL}, so that nothing is lost. */
  default boolean[] toBooleanArray() {
    return toBooleanArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toBooleanArray()}, in the given layout. */
  boolean[] toBooleanArray(Layout layout);

  /** Returns the only element, on the terms of {@link #toBooleanArray()}. */
  boolean toBoolean();

  /**
   * Copies all elements, in row-major order, to a buffer of this dtype (a {@code ByteBuffer} for
   * {@code BOOL}) that has room for them, and advances its position.
   */
  default void read(Buffer target) {
    read(target, Layout.ROW_MAJOR);
  }

  /** As {@link #read(Buffer)}, in the given layout. */
  void read(Buffer target, Layout layout);

  /**
   * Fills a buffer of this dtype up to its limit with the elements from the row-major index {@code
   * offset} on, and advances its position.
   */
  void read(long offset, Buffer target);

  /** Returns a copy on a backend, which may be this one. No gradient passes through it. */
  Tensor copyTo(Backend backend);

  /**
   * Lends the engine's handle, in this tensor's shape, for the length of a callback, which must not
   * change, free or keep it. For adapters and test kits; each adapter has a typed form of this.
   *
   * @throws IllegalArgumentException if the handle is not of this type, or the tensor is empty and
   *     so has none
   */
  <H, R extends @Nullable Object> R withHandle(
      Class<H> handleType, Function<? super H, ? extends R> callback);

  /**
   * Returns a scalar of this tensor's dtype and backend, to stand on the left of any operation:
   * {@code x.scalarLike(2).pow(x)}.
   */
  Tensor scalarLike(double value);

  /**
   * Returns a scalar of this tensor's dtype and backend, to stand on the left of any operation:
   * {@code x.scalarLike(2).pow(x)}.
   */
  Tensor scalarLike(long value);

  /** Returns {@code this + other}. */
  Tensor add(Tensor other);

  /** As {@link #add(Tensor)}, with a scalar. */
  Tensor add(double other);

  /** As {@link #add(Tensor)}, with a scalar. */
  Tensor add(long other);

  /** Returns {@code this - other}. */
  Tensor sub(Tensor other);

  /** As {@link #sub(Tensor)}, with a scalar. */
  Tensor sub(double other);

  /** As {@link #sub(Tensor)}, with a scalar. */
  Tensor sub(long other);

  /** Returns {@code this * other}. */
  Tensor mul(Tensor other);

  /** As {@link #mul(Tensor)}, with a scalar. */
  Tensor mul(double other);

  /** As {@link #mul(Tensor)}, with a scalar. */
  Tensor mul(long other);

  /** Returns {@code this / other}, for floats. */
  Tensor div(Tensor other);

  /** As {@link #div(Tensor)}, with a scalar. */
  Tensor div(double other);

  /** As {@link #div(Tensor)}, with a scalar. */
  Tensor div(long other);

  /**
   * Returns the quotient rounded down; an integer divisor of 0 is an {@link ArithmeticException}.
   */
  Tensor floorDiv(Tensor other);

  /** As {@link #floorDiv(Tensor)}, with a scalar. */
  Tensor floorDiv(double other);

  /** As {@link #floorDiv(Tensor)}, with a scalar. */
  Tensor floorDiv(long other);

  /** Returns the remainder of {@link #floorDiv(Tensor)}, which has the divisor's sign. */
  Tensor mod(Tensor other);

  /** As {@link #mod(Tensor)}, with a scalar. */
  Tensor mod(double other);

  /** As {@link #mod(Tensor)}, with a scalar. */
  Tensor mod(long other);

  /**
   * Returns this to the power {@code other}; a negative integer exponent is an {@link
   * ArithmeticException}.
   */
  Tensor pow(Tensor other);

  /** As {@link #pow(Tensor)}, with a scalar. */
  Tensor pow(double other);

  /** As {@link #pow(Tensor)}, with a scalar. */
  Tensor pow(long other);

  /** Returns the larger of each pair, or NaN if either is. */
  Tensor maximum(Tensor other);

  /** As {@link #maximum(Tensor)}, with a scalar. */
  Tensor maximum(double other);

  /** As {@link #maximum(Tensor)}, with a scalar. */
  Tensor maximum(long other);

  /** Returns the smaller of each pair, or NaN if either is. */
  Tensor minimum(Tensor other);

  /** As {@link #minimum(Tensor)}, with a scalar. */
  Tensor minimum(double other);

  /** As {@link #minimum(Tensor)}, with a scalar. */
  Tensor minimum(long other);

  /** Returns {@code this == other}, as {@code BOOL}. */
  Tensor eq(Tensor other);

  /** As {@link #eq(Tensor)}, with a scalar. */
  Tensor eq(double other);

  /** As {@link #eq(Tensor)}, with a scalar. */
  Tensor eq(long other);

  /** Returns {@code this != other}, as {@code BOOL}. */
  Tensor ne(Tensor other);

  /** As {@link #ne(Tensor)}, with a scalar. */
  Tensor ne(double other);

  /** As {@link #ne(Tensor)}, with a scalar. */
  Tensor ne(long other);

  /** Returns {@code this < other}, as {@code BOOL}. */
  Tensor lt(Tensor other);

  /** As {@link #lt(Tensor)}, with a scalar. */
  Tensor lt(double other);

  /** As {@link #lt(Tensor)}, with a scalar. */
  Tensor lt(long other);

  /** Returns {@code this <= other}, as {@code BOOL}. */
  Tensor le(Tensor other);

  /** As {@link #le(Tensor)}, with a scalar. */
  Tensor le(double other);

  /** As {@link #le(Tensor)}, with a scalar. */
  Tensor le(long other);

  /** Returns {@code this > other}, as {@code BOOL}. */
  Tensor gt(Tensor other);

  /** As {@link #gt(Tensor)}, with a scalar. */
  Tensor gt(double other);

  /** As {@link #gt(Tensor)}, with a scalar. */
  Tensor gt(long other);

  /** Returns {@code this >= other}, as {@code BOOL}. */
  Tensor ge(Tensor other);

  /** As {@link #ge(Tensor)}, with a scalar. */
  Tensor ge(double other);

  /** As {@link #ge(Tensor)}, with a scalar. */
  Tensor ge(long other);

  /** Returns {@code other - this}. */
  Tensor rsub(double other);

  /** Returns {@code other - this}. */
  Tensor rsub(long other);

  /** Returns {@code other / this}, for floats. */
  Tensor rdiv(double other);

  /** Returns {@code other / this}, for floats. */
  Tensor rdiv(long other);

  /** Returns the logical and of {@code BOOL} tensors. */
  Tensor and(Tensor other);

  /** As {@link #and(Tensor)}, with a scalar. */
  Tensor and(boolean other);

  /** Returns the logical or of {@code BOOL} tensors. */
  Tensor or(Tensor other);

  /** As {@link #or(Tensor)}, with a scalar. */
  Tensor or(boolean other);

  /** Returns the logical negation of a {@code BOOL} tensor. */
  Tensor not();

  /** Returns {@code ifTrue} where this {@code BOOL} tensor holds, and {@code ifFalse} elsewhere. */
  Tensor where(Tensor ifTrue, Tensor ifFalse);

  /** As {@link #where(Tensor, Tensor)}, with a scalar. */
  Tensor where(Tensor ifTrue, double ifFalse);

  /** As {@link #where(Tensor, Tensor)}, with a scalar. */
  Tensor where(double ifTrue, Tensor ifFalse);

  /** As {@link #where(Tensor, Tensor)}, with a scalar. */
  Tensor where(Tensor ifTrue, long ifFalse);

  /** As {@link #where(Tensor, Tensor)}, with a scalar. */
  Tensor where(long ifTrue, Tensor ifFalse);

  /** Returns {@code maximum(min).minimum(max)}. */
  Tensor clip(Tensor min, Tensor max);

  /** As {@link #clip(Tensor, Tensor)}, with scalars. */
  Tensor clip(double min, double max);

  /** As {@link #clip(Tensor, Tensor)}, with scalars. */
  Tensor clip(long min, long max);

  /**
   * Converts as Java's casts do: NaN gives the integer 0, and floats out of range saturate.
   * Everything but zero is true.
   */
  Tensor cast(DType dtype);

  /** Negates floats or integers. */
  Tensor neg();

  /** Returns the magnitude of floats or integers. */
  Tensor abs();

  /** Returns -1, 0 or 1 for floats or integers, and NaN for NaN. */
  Tensor sign();

  /** Squares floats or integers. */
  Tensor square();

  /** Returns the square root of floats. */
  Tensor sqrt();

  /** Returns e to the power of floats. */
  Tensor exp();

  /** Returns the natural logarithm of floats. */
  Tensor log();

  /** Returns the base-10 logarithm of floats. */
  Tensor log10();

  /** Returns {@code log(1 + x)} of floats, accurate near 0. */
  Tensor log1p();

  /** Rounds down; integers stay as they are. */
  Tensor floor();

  /** Rounds up; integers stay as they are. */
  Tensor ceil();

  /** Rounds to the nearest whole number, and halves to the even one; integers stay as they are. */
  Tensor round();

  /** Returns the sine of floats, in radians. */
  Tensor sin();

  /** Returns the cosine of floats, in radians. */
  Tensor cos();

  /** Returns the tangent of floats, in radians. */
  Tensor tan();

  /** Returns the inverse sine of floats. */
  Tensor asin();

  /** Returns the inverse cosine of floats. */
  Tensor acos();

  /** Returns the inverse tangent of floats. */
  Tensor atan();

  /** Returns the hyperbolic sine of floats. */
  Tensor sinh();

  /** Returns the hyperbolic cosine of floats. */
  Tensor cosh();

  /** Returns the hyperbolic tangent of floats. */
  Tensor tanh();

  /** Returns the error function of floats. */
  Tensor erf();

  /** Returns {@code 1 / (1 + exp(-x))} of floats. */
  Tensor sigmoid();

  /** Returns {@code log(1 + exp(x))} of floats, without overflow. */
  Tensor softplus();

  /** Returns {@code maximum(0)} of floats or integers; its gradient at 0 is 0. */
  Tensor relu();

  /** Returns {@code x * (1 + erf(x / sqrt(2))) / 2} of floats. */
  Tensor gelu();

  /**
   * Returns the sum of all elements, 0 if there are none; integers and {@code BOOL} give {@code
   * INT64}.
   */
  Tensor sum();

  /** As {@link #sum()}, over just these axes; an empty array reduces nothing. */
  Tensor sum(int... axes);

  /** As {@link #sum(int...)}, and leaves those axes in the shape with length 1. */
  Tensor sumKeepDims(int... axes);

  /** As {@link #sum()}, and leaves every axis in the shape with length 1. */
  Tensor sumKeepDims();

  /** Returns the mean of all elements, which must be floats; NaN if there are none. */
  Tensor mean();

  /** As {@link #mean()}, over just these axes; an empty array reduces nothing. */
  Tensor mean(int... axes);

  /** As {@link #mean(int...)}, and leaves those axes in the shape with length 1. */
  Tensor meanKeepDims(int... axes);

  /** As {@link #mean()}, and leaves every axis in the shape with length 1. */
  Tensor meanKeepDims();

  /** Returns the largest element, or NaN if there is one; having none is an error. */
  Tensor max();

  /** As {@link #max()}, over just these axes; an empty array reduces nothing. */
  Tensor max(int... axes);

  /** As {@link #max(int...)}, and leaves those axes in the shape with length 1. */
  Tensor maxKeepDims(int... axes);

  /** As {@link #max()}, and leaves every axis in the shape with length 1. */
  Tensor maxKeepDims();

  /** Returns the smallest element, or NaN if there is one; having none is an error. */
  Tensor min();

  /** As {@link #min()}, over just these axes; an empty array reduces nothing. */
  Tensor min(int... axes);

  /** As {@link #min(int...)}, and leaves those axes in the shape with length 1. */
  Tensor minKeepDims(int... axes);

  /** As {@link #min()}, and leaves every axis in the shape with length 1. */
  Tensor minKeepDims();

  /**
   * Returns the {@code INT64} index, along an axis, of the first NaN or else the first largest
   * element.
   */
  Tensor argmax(int axis);

  /**
   * Returns the {@code INT64} index, along an axis, of the first NaN or else the first smallest
   * element.
   */
  Tensor argmin(int axis);

  /**
   * Returns the {@code INT64} indices that sort an axis in ascending order, stably, with NaN last.
   */
  Tensor argsort(int axis);

  /**
   * Returns the {@code k} largest elements along an axis. NaN is the largest, and of equal ones the
   * first comes first.
   */
  TopK topK(int k, int axis);

  /** Returns the running sums along an axis; integers and {@code BOOL} give {@code INT64}. */
  Tensor cumsum(int axis);

  /**
   * Multiplies the matrices in the last two axes and broadcasts the others. A vector counts as a
   * row on the left and a column on the right, and loses that axis in the result.
   */
  Tensor matmul(Tensor other);

  /**
   * Returns {@code exp(x) / sum(exp(x))} along an axis of floats, without overflow. An entry of
   * -inf gives exactly 0, and a row of nothing else NaN.
   */
  Tensor softmax(int axis);

  /** Returns the logarithm of {@link #softmax}, without underflow. */
  Tensor logSoftmax(int axis);

  /** Returns {@code x / sqrt(max(sum(x * x), 1e-12))} along an axis of floats. */
  Tensor l2Normalize(int axis);

  /**
   * Returns {@code (x - mean) / sqrt(variance + epsilon)} along an axis of floats, with the biased
   * variance.
   */
  Tensor layerNorm(int axis, double epsilon);

  /** Returns {@code layerNorm(-1, epsilon) * scale + bias}. */
  Tensor layerNorm(Tensor scale, Tensor bias, double epsilon);

  /**
   * Returns the same row-major elements under other dimensions, without a copy. One of them may be
   * -1, to be inferred.
   */
  Tensor reshape(long... dims);

  /** As {@link #reshape(long...)}. */
  Tensor reshape(Shape shape);

  /** Reverses the order of the axes. */
  Tensor transpose();

  /**
   * Permutes the axes: axis {@code i} of the result is axis {@code permutation[i]} of this tensor.
   */
  Tensor transpose(int... permutation);

  /** Repeats this tensor to fill a shape that it broadcasts to. */
  Tensor broadcastTo(Shape shape);

  /** As {@link #slice(int, long, long, long)} with step 1. */
  Tensor slice(int axis, long start, long stop);

  /**
   * Returns Python's {@code start:stop:step} of one axis. Bounds are clamped, so {@link
   * Long#MAX_VALUE} and {@link Long#MIN_VALUE} stand for open ends.
   */
  Tensor slice(int axis, long start, long stop, long step);

  /** Reverses the elements along every axis. */
  Tensor flip();

  /** Reverses the elements along these axes. */
  Tensor flip(int... axes);

  /**
   * Repeats the whole tensor along each axis. The shorter of the shape and {@code repeats} gets
   * leading ones.
   */
  Tensor tile(int... repeats);

  /** Removes every axis of length 1. */
  Tensor squeeze();

  /** Removes these axes, which must have length 1. */
  Tensor squeeze(int... axes);

  /** Inserts an axis of length 1, which is {@code axis} of the result. */
  Tensor expandDims(int axis);

  /** Joins this tensor and others, as {@link Backend#concat} does. */
  Tensor concat(int axis, Tensor... others);

  /** Joins this tensor and others along a new axis, as {@link Backend#stack} does. */
  Tensor stack(int axis, Tensor... others);

  /** Cuts an axis into equal parts. */
  List<Tensor> split(int axis, int parts);

  /** Cuts an axis into parts of these lengths, which must add up to its own. */
  List<Tensor> split(int axis, long[] lengths);

  /** Adds zeros before and after the elements; each array has a count for every axis. */
  Tensor pad(long[] before, long[] after);

  /** As {@link #pad(long[], long[])}, with another value. */
  Tensor pad(long[] before, long[] after, double value);

  /** As {@link #pad(long[], long[])}, with another value. */
  Tensor pad(long[] before, long[] after, long value);

  /** Returns the square matrix with this vector on its diagonal, or the diagonal of this matrix. */
  Tensor diag();

  /**
   * Takes the entries that integer {@code indices} name along an axis, which their shape replaces:
   * NumPy's {@code take}.
   */
  Tensor gather(Tensor indices, int axis);

  /**
   * Takes one element along an axis for each of the integer {@code indices}, which have this
   * tensor's rank and broadcast with it on the other axes.
   */
  Tensor takeAlongAxis(Tensor indices, int axis);

  /**
   * Returns this tensor with {@code updates}, in the shape of {@code gather(indices, axis)}, added
   * at the entries that {@code indices} name. Repeated indices add up.
   */
  Tensor scatterAdd(Tensor indices, Tensor updates, int axis);

  /** As {@link #oneHot(int, DType)}, giving {@code FLOAT32}. */
  Tensor oneHot(int depth);

  /**
   * Turns integer indices into a new last axis of length {@code depth}, with 1 at the index and 0
   * elsewhere.
   */
  Tensor oneHot(int depth, DType dtype);

  /**
   * Unfolds float images {@code [N, C, H, W]} to {@code [N, C * height * width, positions]}, one
   * column for each position of the window, row by row. Padding is zeros. Here and in convolution
   * and pooling, a window that does not fit the padded image is an error.
   */
  Tensor im2col(Window window);

  /**
   * The adjoint of {@link #im2col}: sums these columns back into images of the given height and
   * width.
   */
  Tensor col2im(long height, long width, Window window);

  /**
   * As {@link #conv2d(Tensor, Window)}, with one stride, padding and dilation for both directions.
   */
  Tensor conv2d(Tensor kernel, int stride, int padding, int dilation);

  /**
   * Cross-correlates float images {@code [N, C, H, W]} with a kernel {@code [O, C, height, width]}
   * of the window's size, giving {@code [N, O, H', W']}.
   */
  Tensor conv2d(Tensor kernel, Window window);

  /**
   * Returns the maximum of each window of float images {@code [N, C, H, W]}, or NaN if there is
   * one. Padding does not count, and must be smaller than the window; there is no dilation. The
   * stride is the window's, so the usual pooling is {@code Window.of(2, 2).stride(2)}.
   */
  Tensor maxPool2d(Window window);

  /**
   * Returns the mean of each window, on the terms of {@link #maxPool2d}: padding is left out of the
   * count.
   */
  Tensor avgPool2d(Window window);

  /** Returns the same elements, without a copy, as a constant to every tape. */
  Tensor stopGradient();

  /** Gives up this handle, and frees the storage if it was the last. A second call does nothing. */
  @Override
  void close();
}
