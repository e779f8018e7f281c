package org.isotensor.internal.core;

import java.util.function.Supplier;
import org.isotensor.DType;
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
record Launch(Core core, String op, DType dtype, Shape shape, Shape stored) {

  /** Pins the operands, and gives the call that uses them. */
  @FunctionalInterface
  interface Binding {
    Core.KernelCall bind(Pins pins);
  }

  @FunctionalInterface
  interface UnaryKernel {
    @Nullable Object on(Kernels<Object> kernels, Operand<Object> x);
  }

  @FunctionalInterface
  interface BinaryKernel {
    @Nullable Object on(Kernels<Object> kernels, Operand<Object> a, Operand<Object> b);
  }

  /** A launch whose result has the backend and dtype of {@code x}. */
  static Launch like(CoreTensor x, String op, Shape shape, Shape stored) {
    return new Launch(x.core, op, x.dtype(), shape, stored);
  }

  CoreTensor run(Binding binding) {
    return core.create(op, dtype, shape, stored, () -> call(binding));
  }

  CoreTensor run(CoreTensor x, Shape seenAs, UnaryKernel kernel) {
    return run(bind(x, seenAs, kernel));
  }

  CoreTensor run(CoreTensor a, Shape aSeenAs, CoreTensor b, Shape bSeenAs, BinaryKernel kernel) {
    return run(bind(a, aSeenAs, b, bSeenAs, kernel));
  }

  /** Runs a larger operation, which has no host kernel, in the engine or else as a composition. */
  CoreTensor runOrCompose(Binding binding, Supplier<CoreTensor> composition) {
    CoreTensor result = core.tryCreate(op, dtype, shape, stored, () -> call(binding));
    return result != null ? result : core.composeUnrecorded(composition);
  }

  static Binding bind(CoreTensor x, Shape seenAs, UnaryKernel kernel) {
    return pins -> {
      Operand<Object> operand = pins.operand(x, seenAs);
      return kernels -> kernel.on(kernels, operand);
    };
  }

  static Binding bind(
      CoreTensor a, Shape aSeenAs, CoreTensor b, Shape bSeenAs, BinaryKernel kernel) {
    return pins -> {
      Operand<Object> left = pins.operand(a, aSeenAs);
      Operand<Object> right = pins.operand(b, bSeenAs);
      return kernels -> kernel.on(kernels, left, right);
    };
  }

  private @Nullable Object call(Binding binding) {
    try (Pins pins = new Pins(core, op)) {
      return core.call(op, binding.bind(pins));
    }
  }
}
