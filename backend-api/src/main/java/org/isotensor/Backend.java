package org.isotensor;

import java.nio.Buffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Creates tensors and variables in one engine's memory. It is safe to share between threads. Users
 * call this interface and {@link Backends} implements it; an engine plugs in through {@link
 * org.isotensor.spi}.
 *
 * <p>Here and in {@link Tensor}, on every engine, a null argument is a {@link
 * NullPointerException}, any other bad argument an {@link IllegalArgumentException}, use after
 * close an {@link IllegalStateException}, and a result past the memory limit a {@link
 * MemoryLimitException}. A call that fails leaves nothing allocated. Input is always copied.
 */
public non-sealed interface Backend
    extends BackendNarrowData, BackendSampling, BackendGrids, BackendContraction, AutoCloseable {
  /** Returns the engine's name, such as {@code nd4j}. */
  String name();

  /** Returns the dtypes that the engine holds. */
  Set<DType> dtypes();

  /** Returns the largest rank that the engine holds. */
  int maxRank();

  /** Returns a {@code FLOAT32} tensor of row-major data. */
  default Tensor tensor(float[] data, Shape shape) {
    return tensor(data, shape, Layout.ROW_MAJOR);
  }

  /** Returns a {@code FLOAT32} tensor of data in the given layout. */
  Tensor tensor(float[] data, Shape shape, Layout layout);

  /** Returns a {@code FLOAT64} tensor of row-major data. */
  default Tensor tensor(double[] data, Shape shape) {
    return tensor(data, shape, Layout.ROW_MAJOR);
  }

  /** Returns a {@code FLOAT64} tensor of data in the given layout. */
  Tensor tensor(double[] data, Shape shape, Layout layout);

  /** Returns a {@code INT32} tensor of row-major data. */
  default Tensor tensor(int[] data, Shape shape) {
    return tensor(data, shape, Layout.ROW_MAJOR);
  }

  /** Returns a {@code INT32} tensor of data in the given layout. */
  Tensor tensor(int[] data, Shape shape, Layout layout);

  /** Returns a {@code INT64} tensor of row-major data. */
  default Tensor tensor(long[] data, Shape shape) {
    return tensor(data, shape, Layout.ROW_MAJOR);
  }

  /** Returns a {@code INT64} tensor of data in the given layout. */
  Tensor tensor(long[] data, Shape shape, Layout layout);

  /** Returns a {@code BOOL} tensor of row-major data. */
  default Tensor tensor(boolean[] data, Shape shape) {
    return tensor(data, shape, Layout.ROW_MAJOR);
  }

  /** Returns a {@code BOOL} tensor of data in the given layout. */
  Tensor tensor(boolean[] data, Shape shape, Layout layout);

  /**
   * Returns a tensor of the row-major elements from the buffer's position to its limit, and leaves
   * the position as it is. A {@code FloatBuffer}, {@code DoubleBuffer}, {@code IntBuffer} or {@code
   * LongBuffer} gives its own dtype; a {@code ByteBuffer} gives {@code BOOL}, and must hold only 0
   * and 1.
   */
  default Tensor tensor(Buffer data, Shape shape) {
    return tensor(data, shape, Layout.ROW_MAJOR);
  }

  /** As {@link #tensor(Buffer, Shape)}, for data in the given layout. */
  Tensor tensor(Buffer data, Shape shape, Layout layout);

  /**
   * Returns a tensor whose elements {@code producer} supplies piece by piece, in row-major order,
   * so that they never have to be on the heap together. It must supply all of them before it
   * returns.
   */
  Tensor tensorFrom(Shape shape, DType dtype, Consumer<ElementSink> producer);

  /** Returns a {@code FLOAT32} tensor filled with {@code value}. */
  default Tensor constant(double value, Shape shape) {
    return constant(value, shape, DType.FLOAT32);
  }

  /**
   * Returns a tensor filled with {@code value}, which is rounded to a float dtype and must be exact
   * in any other (0 or 1 for {@code BOOL}).
   */
  Tensor constant(double value, Shape shape, DType dtype);

  /** As {@link #constant(double, Shape, DType)}, without passing through a float. */
  Tensor constant(long value, Shape shape, DType dtype);

  /**
   * Returns {@code start + i * step} for each {@code i} below {@code ceil((stop - start) / step)},
   * computed in float64 and rounded once. Each must be finite in the dtype, and an integer dtype
   * needs whole arguments.
   */
  Tensor range(double start, double stop, double step, DType dtype);

  /**
   * As {@link #range(double, double, double, DType)}, and exact for an integer dtype, which must
   * hold every element.
   */
  Tensor range(long start, long stop, long step, DType dtype);

  /** As {@link Tensor#reshape(long...)}. */
  default Tensor reshape(Tensor x, long... dims) {
    return reshape(x, Layout.ROW_MAJOR, dims);
  }

  /**
   * Reads the elements of {@code x} in this layout, and places them under new dimensions in the
   * same layout: 1 to 6 as {@code [3, 2]} in column-major order is {@code [[1, 4], [2, 5], [3,
   * 6]]}.
   */
  Tensor reshape(Tensor x, Layout layout, long... dims);

  /** Joins one or more tensors along an axis, the only one on which they may differ. */
  Tensor concat(List<Tensor> parts, int axis);

  /** Joins one or more tensors of one shape along a new axis. */
  Tensor stack(List<Tensor> parts, int axis);

  /** Returns a {@code FLOAT32} variable of row-major data, without a name. */
  default Variable createVariable(float[] data, Shape shape) {
    return createVariable(data, shape, null);
  }

  /** Returns a {@code FLOAT32} variable of row-major data, with an optional label. */
  Variable createVariable(float[] data, Shape shape, @Nullable String name);

  /** Returns a {@code FLOAT64} variable of row-major data, without a name. */
  default Variable createVariable(double[] data, Shape shape) {
    return createVariable(data, shape, null);
  }

  /** Returns a {@code FLOAT64} variable of row-major data, with an optional label. */
  Variable createVariable(double[] data, Shape shape, @Nullable String name);

  /** Returns a {@code INT32} variable of row-major data, without a name. */
  default Variable createVariable(int[] data, Shape shape) {
    return createVariable(data, shape, null);
  }

  /** Returns a {@code INT32} variable of row-major data, with an optional label. */
  Variable createVariable(int[] data, Shape shape, @Nullable String name);

  /** Returns a {@code INT64} variable of row-major data, without a name. */
  default Variable createVariable(long[] data, Shape shape) {
    return createVariable(data, shape, null);
  }

  /** Returns a {@code INT64} variable of row-major data, with an optional label. */
  Variable createVariable(long[] data, Shape shape, @Nullable String name);

  /** Returns a {@code BOOL} variable of row-major data, without a name. */
  default Variable createVariable(boolean[] data, Shape shape) {
    return createVariable(data, shape, null);
  }

  /** Returns a {@code BOOL} variable of row-major data, with an optional label. */
  Variable createVariable(boolean[] data, Shape shape, @Nullable String name);

  /** Returns a variable that starts with this value, without a name. */
  default Variable createVariable(Tensor value) {
    return createVariable(value, null);
  }

  /**
   * Returns a variable that starts with this value, with an optional label. The caller keeps {@code
   * value}.
   */
  Variable createVariable(Tensor value, @Nullable String name);

  /** Returns a variable that has no value, and takes no memory, until it is first assigned. */
  Variable declareVariable(Shape shape, DType dtype, @Nullable String name);

  /**
   * As {@link #declareVariable(Shape, DType, String)}, with the options that say how replicas share
   * the variable.
   *
   * @throws IllegalArgumentException if the aggregation does not take this dtype
   */
  Variable declareVariable(
      Shape shape,
      DType dtype,
      @Nullable String name,
      Synchronization synchronization,
      Aggregation aggregation);

  /** Opens a scope on this thread, inside any that is open. */
  Scope scope();

  /**
   * Starts recording this thread's operations. Tapes nest, to any depth: those that are already
   * open record how the new one computes its gradients, and so give higher derivatives.
   */
  Tape tape();

  /**
   * Runs {@code forward} as one operation whose derivative with respect to {@code inputs} is {@code
   * backward}. No open tape records what {@code forward} does, and it runs in a scope of its own,
   * which keeps only the result. Whatever else it reads, variables included, gets no gradient from
   * it.
   */
  Tensor customGradient(List<Tensor> inputs, Supplier<Tensor> forward, GradientFunction backward);

  /** As {@link #customGradient}, for an operation with several results. */
  List<Tensor> customGradients(
      List<Tensor> inputs, Supplier<List<Tensor>> forward, GradientsFunction backward);

  /**
   * Returns {@code function.apply(inputs)}, with the same gradients in less memory: tapes keep only
   * the inputs, and call the function again when they need its derivative. Each call runs in a
   * scope of its own, which keeps only the result.
   *
   * <p>A later call reads the same values from variables and draws the same {@link #seeds} as the
   * first, and does not repeat its assignments. Gradients also reach the variables and the other
   * tensors that the function uses; such a tensor must still be open by then, unlike an input.
   */
  Tensor recompute(List<Tensor> inputs, Function<List<Tensor>, Tensor> function);

  /**
   * Returns a function that gives the results and gradients of {@code function} in one pass over
   * memory, with no tensor for its intermediates.
   *
   * <p>{@code function} takes a list of tensors and a list of scalars, and returns its results. It
   * is not called with the real ones, but traced with stand-ins: once for each list of dtypes, and
   * again for each derivative. So it must do the same on every call, and a number that changes must
   * be one of the scalars. It may call only the element-wise methods of its own tensors, {@code
   * dtype}, {@code stopGradient} and other fused functions. Anything else, such as {@code sum},
   * {@code shape} or a tensor from outside, makes {@link FusedFunction#apply} throw an {@link
   * IllegalArgumentException}.
   */
  FusedFunction fuse(BiFunction<List<Tensor>, List<Tensor>, List<Tensor>> function);

  /**
   * Returns the bytes that open tensors, variables and tapes hold, counting shared storage once.
   */
  long liveBytes();

  /** Returns the most that {@link #liveBytes} has been since this backend opened. */
  long peakBytes();

  /** Returns the number of open tensors, including those inside variables and tapes. */
  long liveTensors();

  /**
   * Returns where each operation of {@link org.isotensor.spi.Kernels} runs, for each dtype that it
   * takes, found by running it on small operands. Keys are the methods' names, or the names of
   * their operations as on {@link Tensor}: {@code add}, {@code floorDiv}, {@code exp}, {@code max},
   * {@code argmin}, {@code slice}. The dtype is that of the data operand.
   */
  Map<String, Map<DType, Placement>> placements();

  /**
   * Returns the engine behind this backend, for adapters and test kits.
   *
   * @throws IllegalArgumentException if it is not of this type
   */
  <E> E unwrap(Class<E> engineType);

  /**
   * Frees every tensor and variable, and the engine. What a running operation uses is freed when it
   * ends. A second call does nothing.
   */
  @Override
  void close();
}
