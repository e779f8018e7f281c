package org.isotensor.backend.tensorflow;

import static org.isotensor.backend.tensorflow.TfTensor.input;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalLong;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.random.Seed;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.isotensor.spi.EngineSampler;
import org.isotensor.spi.Operand;

/** Tensors in TensorFlow's memory, and its generator. */
final class TensorFlowEngine
    implements Engine<TfTensor>,
        EngineSampler<TfTensor>,
        Elementwise,
        Reductions,
        Movement,
        Products,
        Softmax,
        Convolution,
        Windows {
  private static final Capabilities CAPABILITIES =
      Capabilities.of(EnumSet.range(DType.FLOAT32, DType.BOOL), Shape.MAX_RANK)
          .withNarrowDTypes(EnumSet.range(DType.FLOAT16, DType.UINT8));

  private final Context context;
  private final OneDnnShapes oneDnnShapes;

  private TensorFlowEngine(Context context, OneDnnShapes oneDnnShapes) {
    this.context = context;
    this.oneDnnShapes = oneDnnShapes;
  }

  /**
   * Returns the SPI's type, so that verifying the provider loads neither this class nor TensorFlow.
   */
  static Engine<?> start(int threads, OneDnnShapes oneDnnShapes) {
    return new TensorFlowEngine(new Context(threads), oneDnnShapes);
  }

  @Override
  public Steps steps() {
    return new Steps(context);
  }

  @Override
  public OneDnnShapes oneDnnShapes() {
    return oneDnnShapes;
  }

  @Override
  public Capabilities capabilities() {
    return CAPABILITIES;
  }

  @Override
  public TfTensor allocate(DType dtype, Shape shape) {
    return compute(dtype, s -> s.allocate(dtype, shape));
  }

  @Override
  public void write(TfTensor handle, long offset, Buffer source) {
    handle.elements().write(offset, source);
  }

  @Override
  public boolean canRewrite(TfTensor handle) {
    return true;
  }

  @Override
  public void read(TfTensor handle, long offset, Buffer target) {
    handle.elements().read(offset, target);
  }

  @Override
  public TfTensor reshape(Operand<TfTensor> x, Shape shape) {
    return compute(x.dtype(), s -> s.reshape(input(x), shape.toLongArray()));
  }

  @Override
  public Optional<EngineSampler<TfTensor>> sampler() {
    return Optional.of(this);
  }

  @Override
  public TfTensor uniform(DType dtype, Shape shape, Seed seed) {
    return draw("StatelessRandomUniform", dtype, shape, seed);
  }

  @Override
  public TfTensor normal(DType dtype, Shape shape, Seed seed) {
    return draw("StatelessRandomNormal", dtype, shape, seed);
  }

  @Override
  public Number elementAt(TfTensor handle, long... index) {
    long[] ones = new long[index.length];
    Arrays.fill(ones, 1);
    try (Steps s = steps()) {
      return s.read(s.op("Slice", handle.pointer(), s.longs(index), s.longs(ones)), handle.dtype());
    }
  }

  @Override
  public OptionalLong liveAllocations() {
    return OptionalLong.of(context.liveHandles());
  }

  @Override
  public void release(TfTensor handle) {
    try (Status status = new Status()) {
      context.delete(handle.pointer(), status);
    }
  }

  @Override
  public void close() {
    context.close();
  }

  private TfTensor draw(String op, DType dtype, Shape shape, Seed seed) {
    return compute(
        dtype,
        s -> {
          var key = s.longs(seed.first(), seed.second());
          var flat = s.op(op, set -> set.type("dtype", dtype), s.longs(shape.size()), key);
          return s.reshape(flat, shape.toLongArray());
        });
  }
}
