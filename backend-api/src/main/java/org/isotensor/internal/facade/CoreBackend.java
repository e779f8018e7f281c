package org.isotensor.internal.facade;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.Buffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.isotensor.Aggregation;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.ElementSink;
import org.isotensor.FusedFunction;
import org.isotensor.GradientFunction;
import org.isotensor.GradientsFunction;
import org.isotensor.Layout;
import org.isotensor.Placement;
import org.isotensor.Sampler;
import org.isotensor.Scope;
import org.isotensor.SeedSequence;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.internal.autodiff.CoreTape;
import org.isotensor.internal.autodiff.CustomGradient;
import org.isotensor.internal.autodiff.Recomputation;
import org.isotensor.internal.ops.JoinOps;
import org.isotensor.internal.ops.Placements;
import org.isotensor.internal.ops.RandomOps;
import org.isotensor.internal.ops.ShapeOps;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.CoreScope;
import org.isotensor.internal.runtime.Offers;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.trace.CoreFusedFunction;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.internal.transfer.Ranges;
import org.isotensor.internal.transfer.Uploads;
import org.isotensor.spi.Engine;
import org.isotensor.spi.EngineSampler;
import org.jspecify.annotations.Nullable;

/** The backend that users get, whatever the engine: thin calls into the packages below. */
public final class CoreBackend implements SamplingCalls, GridCalls, ContractionCalls {
  private final Core core;
  private final BackendOptions options;
  private final Recomputation recomputation = new Recomputation();
  private final RandomOps random;
  private final SeedSequence seeds;

  private CoreBackend(String name, Engine<Object> engine, BackendOptions options) {
    EngineSampler<Object> sampler =
        options.sampler() == Sampler.SHARED
            ? null
            : engine
                .sampler()
                .orElseThrow(
                    () ->
                        new BackendException(
                            "it has no sampler of its own; leave isotensor.sampler at shared"));
    this.seeds =
        new CoreSeedSequence(
            this, options.seed().orElseGet(CoreSeedSequence::entropy), recomputation::surroundings);
    this.core =
        new Core(
            this,
            name,
            engine,
            options.reproducible() ? Offers.reproducible(engine) : Offers.all(engine),
            options.threads(),
            options.maxBytes().orElseGet(CoreBackend::defaultMaxBytes),
            CoreTensor::new);
    this.options = options;
    this.random = new RandomOps(core, sampler);
  }

  /** Takes ownership of the engine, and closes it if no backend comes of it. */
  @SuppressWarnings("unchecked") // The engine only ever gets back the handles that it gave.
  public static Backend open(String name, Engine<?> engine, BackendOptions options) {
    try {
      return new CoreBackend(name, (Engine<Object>) engine, options);
    } catch (Throwable e) {
      engine.close();
      throw e;
    }
  }

  @Override
  public Core core() {
    return core;
  }

  @Override
  public BackendOptions options() {
    return options;
  }

  @Override
  public String name() {
    return core.name;
  }

  @Override
  public Set<DType> dtypes() {
    return core.capabilities.dtypes();
  }

  @Override
  public int maxRank() {
    return core.capabilities.maxRank();
  }

  @Override
  public Tensor tensor(float[] data, Shape shape, Layout layout) {
    return Uploads.ofArray(core, "tensor", data, shape, layout);
  }

  @Override
  public Tensor tensor(double[] data, Shape shape, Layout layout) {
    return Uploads.ofArray(core, "tensor", data, shape, layout);
  }

  @Override
  public Tensor tensor(int[] data, Shape shape, Layout layout) {
    return Uploads.ofArray(core, "tensor", data, shape, layout);
  }

  @Override
  public Tensor tensor(long[] data, Shape shape, Layout layout) {
    return Uploads.ofArray(core, "tensor", data, shape, layout);
  }

  @Override
  public Tensor tensor(boolean[] data, Shape shape, Layout layout) {
    return Uploads.ofArray(core, "tensor", data, shape, layout);
  }

  @Override
  public Tensor tensor(Buffer data, Shape shape, Layout layout) {
    return Uploads.ofBuffer(core, "tensor", data, shape, layout);
  }

  @Override
  public Tensor tensorAs(Buffer data, Shape shape, DType dtype, Layout layout) {
    return Uploads.ofBuffer(core, "tensorAs", data, shape, dtype, layout);
  }

  @Override
  public Tensor tensorFrom(Shape shape, DType dtype, Consumer<ElementSink> producer) {
    return Uploads.ofProducer(core, shape, dtype, producer);
  }

  @Override
  public Tensor constant(double value, Shape shape, DType dtype) {
    return Constants.constant(core, "constant", value, dtype, shape);
  }

  @Override
  public Tensor constant(long value, Shape shape, DType dtype) {
    return Constants.constant(core, "constant", value, dtype, shape);
  }

  @Override
  public Tensor range(double start, double stop, double step, DType dtype) {
    return Ranges.of(core, start, stop, step, dtype);
  }

  @Override
  public Tensor range(long start, long stop, long step, DType dtype) {
    return Ranges.of(core, start, stop, step, dtype);
  }

  @Override
  public RandomOps randomOps() {
    return random;
  }

  @Override
  public SeedSequence seeds() {
    return seeds;
  }

  @Override
  public Tensor reshape(Tensor x, Layout layout, long... dims) {
    return ShapeOps.reshape(core.own("reshape", "x", x), layout, dims);
  }

  @Override
  public Tensor concat(List<Tensor> parts, int axis) {
    return JoinOps.concat(core, parts, axis);
  }

  @Override
  public Tensor stack(List<Tensor> parts, int axis) {
    return JoinOps.stack(core, parts, axis);
  }

  @Override
  public Variable createVariable(float[] data, Shape shape, @Nullable String name) {
    return variableOf(data, shape, name);
  }

  @Override
  public Variable createVariable(double[] data, Shape shape, @Nullable String name) {
    return variableOf(data, shape, name);
  }

  @Override
  public Variable createVariable(int[] data, Shape shape, @Nullable String name) {
    return variableOf(data, shape, name);
  }

  @Override
  public Variable createVariable(long[] data, Shape shape, @Nullable String name) {
    return variableOf(data, shape, name);
  }

  @Override
  public Variable createVariable(boolean[] data, Shape shape, @Nullable String name) {
    return variableOf(data, shape, name);
  }

  @Override
  public Variable createVariable(Tensor value, @Nullable String name) {
    Value own = core.own("createVariable", "value", value);
    Variable variable =
        new CoreVariable(
            "createVariable",
            core,
            recomputation::surroundings,
            own.shape(),
            own.dtype(),
            name,
            Synchronization.AUTO,
            Aggregation.NONE);
    variable.assign(own);
    return variable;
  }

  @Override
  public Variable declareVariable(Shape shape, DType dtype, @Nullable String name) {
    return declareVariable(shape, dtype, name, Synchronization.AUTO, Aggregation.NONE);
  }

  @Override
  public Variable declareVariable(
      Shape shape,
      DType dtype,
      @Nullable String name,
      Synchronization synchronization,
      Aggregation aggregation) {
    String op = "declareVariable";
    core.checkResult(op, dtype, shape);
    return new CoreVariable(
        op, core, recomputation::surroundings, shape, dtype, name, synchronization, aggregation);
  }

  @Override
  public Scope scope() {
    return CoreScope.forUser(core);
  }

  @Override
  public Tape tape() {
    return new CoreTape(core);
  }

  @Override
  public Tensor customGradient(
      List<Tensor> inputs, Supplier<Tensor> forward, GradientFunction backward) {
    return CustomGradient.ofOne(core, inputs, forward, backward);
  }

  @Override
  public List<Tensor> customGradients(
      List<Tensor> inputs, Supplier<List<Tensor>> forward, GradientsFunction backward) {
    return CustomGradient.ofSeveral(core, inputs, forward, backward);
  }

  @Override
  public Tensor recompute(List<Tensor> inputs, Function<List<Tensor>, Tensor> function) {
    return recomputation.apply(core, inputs, function);
  }

  @Override
  public FusedFunction fuse(BiFunction<List<Tensor>, List<Tensor>, List<Tensor>> function) {
    return new CoreFusedFunction(core, CoreTensor::new, function);
  }

  @Override
  public long liveBytes() {
    return core.memory.liveBytes();
  }

  @Override
  public long peakBytes() {
    return core.memory.peakBytes();
  }

  @Override
  public long liveTensors() {
    return core.memory.liveTensors();
  }

  @Override
  public Map<String, Map<DType, Placement>> placements() {
    return Placements.find(core, CoreTensor.class);
  }

  @Override
  public <E> E unwrap(Class<E> engineType) {
    core.memory.checkOpen("unwrap");
    if (!Checks.notNull("unwrap", "engineType", engineType).isInstance(core.engine)) {
      throw Checks.invalid(
          "unwrap", "the backend", core.name, "one whose engine is a " + engineType.getName());
    }
    return engineType.cast(core.engine);
  }

  @Override
  public void close() {
    core.workers.close();
    core.memory.close();
  }

  @Override
  public String toString() {
    return "Backend(" + core.name + ")";
  }

  private Variable variableOf(Object data, Shape shape, @Nullable String name) {
    try (Tensor value = Uploads.ofArray(core, "createVariable", data, shape, Layout.ROW_MAJOR)) {
      return createVariable(value, name);
    }
  }

  /** The JVM reports a container's limit as the total. */
  private static long defaultMaxBytes() {
    return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
            .getTotalMemorySize()
        / 4
        * 3;
  }
}
