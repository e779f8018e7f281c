package org.isotensor.internal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Placement;
import org.isotensor.Shape;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * One call of a kernel. The result's bytes are booked first; then, unless it is empty, the operands
 * are pinned and the call is offered to the engine and the host kernels. Nothing here is recorded.
 *
 * @param shape the shape of the resulting tensor
 * @param stored the shape of the handle that the kernel returns
 */
public record Launch(Core core, String op, DType dtype, Shape shape, Shape stored, Route route) {
  /** A call that is the same for the engine and the host. Either may decline it, with null. */
  @FunctionalInterface
  public interface Call<R> {
    @Nullable R on(Kernels<Object> kernels);
  }

  /** Pins the operands, and gives the call that uses them. */
  @FunctionalInterface
  public interface Binding<R> {
    Call<R> bind(Pins pins);
  }

  @FunctionalInterface
  public interface UnaryKernel {
    @Nullable Object on(Kernels<Object> kernels, Operand<Object> x);
  }

  @FunctionalInterface
  public interface BinaryKernel {
    @Nullable Object on(Kernels<Object> kernels, Operand<Object> a, Operand<Object> b);
  }

  record Answer<R>(R handles, Placement placement) {}

  public Launch(Core core, String op, DType dtype, Shape shape, Shape stored) {
    this(core, op, dtype, shape, stored, Route.ENGINE_THEN_HOST);
  }

  /** A launch whose result has the backend and dtype of {@code x}. */
  public static Launch like(Value x, String op, Shape shape, Shape stored) {
    return new Launch(x.core, op, x.dtype(), shape, stored);
  }

  /** Keeps from the engine a call that the SPI does not ask it to get right. */
  public Launch offeredIf(boolean condition) {
    return condition ? this : new Launch(core, op, dtype, shape, stored, Route.HOST);
  }

  /** Marks an element-wise call, for which no view is copied unless the engine may want it. */
  public Launch elementwise() {
    return core.offers.overrides(dtype).elementwise()
        ? this
        : new Launch(core, op, dtype, shape, stored, Route.HOST_ON_VIEWS);
  }

  /** As {@link #elementwise()}. The host also takes an operand that it can widen as it reads. */
  public Launch elementwise(Value x) {
    return (x.isNarrow() || x.isWidened()) && !core.offers.takesNarrow()
        ? new Launch(core, op, dtype, shape, stored, Route.HOST_ON_VIEWS)
        : elementwise();
  }

  public Value run(Binding<Object> binding) {
    Value result = tryRun(binding);
    if (result == null) {
      throw declined();
    }
    return result;
  }

  public Value run(Value x, Shape seenAs, UnaryKernel kernel) {
    return run(bind(x, seenAs, kernel));
  }

  public Value run(Value a, Shape aSeenAs, Value b, Shape bSeenAs, BinaryKernel kernel) {
    return run(bind(a, aSeenAs, b, bSeenAs, kernel));
  }

  /**
   * Runs a kernel that returns a handle for this result and then one for each of {@code others},
   * none of them empty. Either all the results come into being, or none.
   */
  public List<Value> runWith(List<Launch> others, Binding<List<Object>> binding) {
    List<Launch> all = Stream.concat(Stream.of(this), others.stream()).toList();
    List<Reservation> rooms = new ArrayList<>();
    try {
      all.forEach(launch -> rooms.add(new Reservation(core, op, launch.dtype, launch.shape)));
      Answer<List<Object>> answer = answer(binding);
      IntStream.range(0, all.size()).forEach(i -> rooms.get(i).hold(answer.handles.get(i)));
      return IntStream.range(0, all.size())
          .mapToObj(i -> rooms.get(i).take(all.get(i).stored).madeIn(answer.placement))
          .toList();
    } finally {
      rooms.forEach(Reservation::close);
    }
  }

  public static Binding<Object> bind(Value x, Shape seenAs, UnaryKernel kernel) {
    return pins -> {
      Operand<Object> operand = pins.operand(x, seenAs);
      return kernels -> kernel.on(kernels, operand);
    };
  }

  public static Binding<Object> bind(
      Value a, Shape aSeenAs, Value b, Shape bSeenAs, BinaryKernel kernel) {
    return pins -> {
      Operand<Object> left = pins.operand(a, aSeenAs);
      Operand<Object> right = pins.operand(b, bSeenAs);
      return kernels -> kernel.on(kernels, left, right);
    };
  }

  /** Returns null if both the engine and the host decline. */
  public @Nullable Value tryRun(Binding<Object> binding) {
    try (Reservation room = new Reservation(core, op, dtype, shape)) {
      if (shape.size() == 0) {
        return room.take(stored);
      }
      Answer<Object> answer = call(binding);
      if (answer == null) {
        return null;
      }
      room.hold(answer.handles);
      return room.take(stored).madeIn(answer.placement);
    }
  }

  /** Runs a kernel whose results the caller has booked. */
  <R> Answer<R> answer(Binding<R> binding) {
    Answer<R> answer = call(binding);
    if (answer == null) {
      throw declined();
    }
    return answer;
  }

  private <R> @Nullable Answer<R> call(Binding<R> binding) {
    Route taken =
        route == Route.ENGINE_THEN_HOST && !core.offers.admits(dtype) ? Route.HOST : route;
    try (Pins pins = new Pins(core, op, taken)) {
      Call<R> call = binding.bind(pins);
      boolean isOffered =
          taken == Route.ENGINE_THEN_HOST && (!pins.hasNarrow() || core.offers.takesNarrow());
      try {
        return offer(call, isOffered);
      } catch (OutOfMemoryError | MemoryLimitException first) {
        return core.<@Nullable Answer<R>>afterCollecting(op, () -> offer(call, isOffered));
      }
    }
  }

  private <R> @Nullable Answer<R> offer(Call<R> call, boolean toEngine) {
    if (toEngine) {
      for (Kernels<Object> kernels : core.offers.takers()) {
        R inEngine = call.on(kernels);
        if (inEngine != null) {
          return new Answer<>(inEngine, Placement.ENGINE);
        }
      }
    }
    R onHost = call.on(core.host);
    return onHost == null ? null : new Answer<>(onHost, Placement.HOST);
  }

  private IllegalStateException declined() {
    return new IllegalStateException(op + ": neither " + core.name + " nor the host has a kernel");
  }
}
