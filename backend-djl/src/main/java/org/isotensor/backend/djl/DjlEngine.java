package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.Device;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.NDScope;
import ai.djl.pytorch.engine.PtEngine;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.jni.JniUtils;
import java.nio.Buffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.isotensor.BackendException;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.random.Seed;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.isotensor.spi.EngineSampler;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** Tensors in PyTorch's memory, and its generator. */
final class DjlEngine
    implements Engine<DjlTensor>,
        EngineSampler<DjlTensor>,
        Elementwise,
        Reductions,
        Movement,
        Products,
        Softmax,
        Normalization,
        Attention,
        Convolution,
        Pooling {
  private static final Capabilities CAPABILITIES =
      Capabilities.of(EnumSet.range(DType.FLOAT32, DType.BOOL), Shape.MAX_RANK)
          .withNarrowDTypes(EnumSet.range(DType.FLOAT16, DType.UINT8));

  private final PtNDManager manager;
  private final Steps steps;
  private final int threads;

  /** Closing the manager frees its arrays, which must not hide a leak from the count. */
  private long leftAtClose;

  private DjlEngine(PtNDManager manager, int threads) {
    this.manager = manager;
    this.steps = new Steps(manager);
    this.threads = threads;
  }

  /** Returns the SPI's type, so that verifying the provider loads neither this class nor DJL. */
  static Engine<?> start(int threads) {
    return new DjlEngine(
        newManager(),
        Math.min(threads, Math.max(1, Integer.getInteger("ai.djl.pytorch.num_threads", threads))));
  }

  static PtNDManager newManager() {
    return (PtNDManager) NDManager.newBaseManager(Device.cpu(), PtEngine.ENGINE_NAME);
  }

  @Override
  public @Nullable DjlTensor attempt(DType dtype, Function<Steps, @Nullable PtNDArray> kernel) {
    return inScope(
        () -> {
          PtNDArray result = kernel.apply(steps);
          return result == null ? null : keep(result, dtype);
        });
  }

  @Override
  public @Nullable List<DjlTensor> attemptAll(
      DType dtype, Function<Steps, @Nullable List<PtNDArray>> kernel) {
    return inScope(
        () -> {
          List<PtNDArray> results = kernel.apply(steps);
          return results == null ? null : results.stream().map(one -> keep(one, dtype)).toList();
        });
  }

  private static DjlTensor keep(PtNDArray result, DType dtype) {
    NDScope.unregister(result);
    return new DjlTensor(result, dtype);
  }

  private <T> @Nullable T inScope(Supplier<@Nullable T> kernel) {
    // Our own scope also keeps the results out of any that the caller has open.
    try (NDScope intermediates = new NDScope()) {
      return ThreadLimit.BEST.run(threads, kernel);
    } catch (EngineException e) {
      String message = "djl: PyTorch failed: " + e.getMessage();
      throw message.contains("DefaultCPUAllocator") || message.contains("bad_alloc")
          ? new MemoryLimitException(message, e)
          : new BackendException(message, e);
    }
  }

  @Override
  public Capabilities capabilities() {
    return CAPABILITIES;
  }

  @Override
  public DjlTensor allocate(DType dtype, Shape shape) {
    return compute(dtype, s -> s.empty(dtype, shape.toLongArray()));
  }

  @Override
  public void write(DjlTensor handle, long offset, Buffer source) {
    handle.elements().write(offset, source);
  }

  @Override
  public boolean canRewrite(DjlTensor handle) {
    return true;
  }

  @Override
  public void read(DjlTensor handle, long offset, Buffer target) {
    handle.elements().read(offset, target);
  }

  @Override
  public DjlTensor reshape(Operand<DjlTensor> x, Shape shape) {
    return compute(x.dtype(), s -> Steps.reshape(input(x), shape.toLongArray()));
  }

  @Override
  public @Nullable DjlTensor narrowLinear(
      Operand<DjlTensor> x, Operand<DjlTensor> weights, Shape result) {
    return Script.IS_TESTED && Products.isThin(result.dim(0), weights)
        ? compute(
            x.dtype(), s -> NarrowWeights.times(s, x, weights, Products.partsOf(result.dim(1))))
        : null;
  }

  @Override
  public Optional<EngineSampler<DjlTensor>> sampler() {
    return Optional.of(this);
  }

  @Override
  public DjlTensor uniform(DType dtype, Shape shape, Seed seed) {
    return compute(
        dtype, s -> Generator.INSTANCE.uniform(s.empty(dtype, shape.toLongArray()), seed));
  }

  @Override
  public DjlTensor normal(DType dtype, Shape shape, Seed seed) {
    return compute(
        dtype, s -> Generator.INSTANCE.normal(s.empty(dtype, shape.toLongArray()), seed));
  }

  @Override
  public Number elementAt(DjlTensor handle, long... index) {
    if (index.length == 0) {
      return handle.elements().get(0);
    }
    try (PtNDArray element = JniUtils.getItem(handle.array(), index, manager)) {
      return DjlTensor.elementsOf(element, handle.dtype()).get(0);
    }
  }

  @Override
  public OptionalLong liveAllocations() {
    return OptionalLong.of(leftAtClose + manager.getManagedArrays().size());
  }

  @Override
  public void release(DjlTensor handle) {
    handle.array().close();
    NativeHeap.trimIfGrown();
  }

  @Override
  public void close() {
    leftAtClose += manager.getManagedArrays().size();
    manager.close();
    NativeHeap.trim();
  }
}
