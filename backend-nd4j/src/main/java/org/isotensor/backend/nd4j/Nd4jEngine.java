package org.isotensor.backend.nd4j;

import java.nio.Buffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Engine;
import org.isotensor.spi.EngineSampler;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Matrices;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Holds tensors in ND4J's memory, and runs each operation as one {@link Call}. */
final class Nd4jEngine implements Engine<View> {
  private static final Capabilities CAPABILITIES =
      Capabilities.of(EnumSet.range(DType.FLOAT32, DType.BOOL), Shape.MAX_RANK)
          .withNarrowDTypes(EnumSet.range(DType.FLOAT16, DType.UINT8));

  /**
   * After a loop, OpenMP's threads spin for milliseconds on the cores that the BLAS and the host
   * kernels need next. Only a loop over so many elements gains more than that costs.
   */
  static final long FEWEST_SHARED = 1 << 22;

  private final AtomicLong live = new AtomicLong();
  private final int threads;
  private final ShapeRecords records;

  private Nd4jEngine(int threads, ShapeRecords records) {
    this.threads = threads;
    this.records = records;
  }

  /** Returns the interface, so that verifying the provider does not load this class. */
  static Engine<?> open(int threads, ShapeRecords records) {
    Native.check();
    Nd4jEngine engine = new Nd4jEngine(threads, records);
    // Loads the BLAS now, so that a fault in it shows as the engine opens.
    return Threads.BLAS.limitedTo(threads, () -> engine);
  }

  @Override
  public Capabilities capabilities() {
    return CAPABILITIES;
  }

  @Override
  public View allocate(DType dtype, Shape shape) {
    return View.owning(
        new Memory(shape.size() * dtype.byteSize(), live), dtype, shape.toLongArray());
  }

  @Override
  public void write(View handle, long offset, Buffer source) {
    handle.elements().write(offset, source);
  }

  @Override
  public boolean canRewrite(View handle) {
    return true;
  }

  @Override
  public void read(View handle, long offset, Buffer target) {
    handle.elements().read(offset, target);
  }

  @Override
  public void release(View handle) {
    if (handle.owner) {
      handle.memory.free();
    } else {
      live.decrementAndGet();
    }
  }

  @Override
  public void close() {}

  @Override
  public View reshape(Operand<View> x, Shape shape) {
    live.incrementAndGet();
    return x.handle().reshape(shape.toLongArray());
  }

  @Override
  public Optional<EngineSampler<View>> sampler() {
    return Optional.of(new Nd4jSampler(this));
  }

  @Override
  public @Nullable View constant(DType dtype, Shape shape, Number value) {
    return run(shape, c -> c.repeat(c.scalar(dtype, value), shape.toLongArray()));
  }

  @Override
  public @Nullable View unary(UnaryOp op, Operand<View> x) {
    return run(x.shape(), c -> Elementwise.unary(c, op, x.handle()));
  }

  @Override
  public @Nullable View binary(BinaryOp op, Operand<View> a, Operand<View> b, Shape result) {
    return run(result, c -> Elementwise.binary(c, op, a.handle(), b.handle()));
  }

  @Override
  public @Nullable View elementwise(
      ElementFunction function, List<Operand<View>> operands, Shape result) {
    List<View> views = operands.stream().map(Operand::handle).toList();
    return run(result, c -> Elementwise.named(c, function.name(), views));
  }

  @Override
  public @Nullable View compare(Comparison op, Operand<View> a, Operand<View> b, Shape result) {
    return run(result, c -> Elementwise.compare(c, op, a.handle(), b.handle()));
  }

  @Override
  public @Nullable View where(
      Operand<View> condition, Operand<View> a, Operand<View> b, Shape result) {
    return run(result, c -> Elementwise.where(c, condition.handle(), a.handle(), b.handle()));
  }

  @Override
  public @Nullable View cast(Operand<View> x, DType dtype) {
    return run(x.shape(), c -> Elementwise.cast(c, x.handle(), dtype));
  }

  @Override
  public @Nullable View sum(Operand<View> x) {
    return run(x.shape(), c -> Reductions.sum(c, x.handle()));
  }

  @Override
  public @Nullable View cumsum(Operand<View> x) {
    return run(x.shape(), c -> Reductions.cumsum(c, x.handle()));
  }

  @Override
  public @Nullable View extreme(Extreme which, Operand<View> x) {
    return run(x.shape(), c -> Reductions.extreme(c, which, x.handle()));
  }

  @Override
  public @Nullable View argExtreme(Extreme which, Operand<View> x) {
    return run(x.shape(), c -> Reductions.argExtreme(c, which, x.handle()));
  }

  @Override
  public @Nullable View softmax(Operand<View> x) {
    return run(x.shape(), c -> Reductions.softmax(c, x.handle()));
  }

  @Override
  public @Nullable View matmul(Operand<View> a, Operand<View> b, Shape result) {
    return run(result, c -> Blas.matmul(c, a.handle(), b.handle()));
  }

  @Override
  public @Nullable View transposedMatmul(
      Operand<View> a, Operand<View> b, boolean left, Shape result) {
    return run(
        result,
        c ->
            left
                ? Blas.matmul(c, a.handle().permute(0, 2, 1), b.handle())
                : Blas.matmul(c, a.handle(), b.handle().permute(0, 2, 1)));
  }

  @Override
  public @Nullable View stridedMatmul(
      Operand<View> a, Matrices inA, Operand<View> b, Matrices inB, Shape result) {
    return run(
        result,
        c -> Blas.matmul(c, Blas.matrices(a.handle(), inA), Blas.matrices(b.handle(), inB)));
  }

  @Override
  public @Nullable View transpose(Operand<View> x, int[] permutation, Shape result) {
    return run(result, c -> c.copy(x.handle().permute(permutation)));
  }

  @Override
  public @Nullable View broadcast(Operand<View> x, Shape result) {
    return run(result, c -> c.repeat(x.handle(), result.toLongArray()));
  }

  @Override
  public @Nullable View slice(Operand<View> x, long start, long step, Shape result) {
    return run(result, c -> c.copy(x.handle().slice(start, result.dim(1), step)));
  }

  @Override
  public @Nullable View flip(Operand<View> x) {
    long n = x.shape().dim(1);
    return run(x.shape(), c -> c.copy(x.handle().slice(n - 1, n, -1)));
  }

  @Override
  public @Nullable View concat(List<Operand<View>> parts, Shape result) {
    List<View> views = parts.stream().map(Operand::handle).toList();
    return run(result, c -> Movement.concat(c, views, result.toLongArray()));
  }

  @Override
  public @Nullable View gather(Operand<View> x, int[] indices, Shape result) {
    return run(result, c -> Movement.gather(c, x.handle(), indices));
  }

  @Override
  public @Nullable View scatterAdd(Operand<View> x, int[] indices, Operand<View> updates) {
    return run(x.shape(), c -> Movement.scatterAdd(c, x.handle(), indices, updates.handle()));
  }

  @Override
  public @Nullable View im2col(Operand<View> images, Window window, Shape result) {
    return run(result, c -> Images.im2col(c, images.handle(), window, result.toLongArray()));
  }

  @Override
  public @Nullable View col2im(Operand<View> columns, Window window, Shape result) {
    return run(
        columns.shape(), c -> Images.col2im(c, columns.handle(), window, result.toLongArray()));
  }

  @Override
  public @Nullable View maxPool2d(Operand<View> images, Window window, Shape result) {
    return run(
        images.shape(), c -> Images.maxPool(c, images.handle(), window, result.toLongArray()));
  }

  @Override
  public @Nullable View avgPool2d(Operand<View> images, Window window, Shape result) {
    return run(
        images.shape(), c -> Images.avgPool(c, images.handle(), window, result.toLongArray()));
  }

  @Override
  public Number elementAt(View handle, long... index) {
    // ND4J gives a 16-bit float as its value, so its bits are read as an integer's.
    DataType type =
        handle.dtype.byteSize() == Short.BYTES ? DataType.INT16 : Native.type(handle.dtype);
    try (INDArray array = Nd4jTensors.wrap(handle, type)) {
      return switch (handle.dtype) {
        case FLOAT32 -> Float.valueOf(array.getFloat(index));
        case FLOAT64 -> Double.valueOf(array.getDouble(index));
        case INT32 -> Integer.valueOf((int) array.getLong(index));
        case INT64 -> Long.valueOf(array.getLong(index));
        case BOOL, INT8, UINT8 -> Byte.valueOf((byte) array.getLong(index));
        case FLOAT16, BFLOAT16 -> Short.valueOf((short) array.getLong(index));
      };
    }
  }

  @Override
  public OptionalLong liveAllocations() {
    return OptionalLong.of(live.get());
  }

  /** Runs an operation whose loops cover about as many elements as {@code work} has. */
  @Nullable View run(Shape work, Function<Call, @Nullable View> operation) {
    return Threads.LOOPS.<@Nullable View>limitedTo(
        work.size() < FEWEST_SHARED ? 1 : threads,
        () -> Threads.BLAS.<@Nullable View>limitedTo(threads, () -> call(operation)));
  }

  private @Nullable View call(Function<Call, @Nullable View> operation) {
    try (Call c = new Call(live, records)) {
      View result = operation.apply(c);
      return result == null ? null : c.keep(result);
    }
  }
}
