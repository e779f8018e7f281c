package org.isotensor.internal.ops;

import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.DTypeSet;

/**
 * An operation that has a kernel in the SPI: its name and dtypes, from which its errors and its
 * placement follow.
 *
 * @param takes the dtypes that users may call it on
 * @param kernelTakes those that reach its kernel; the others are served by other operations
 * @param sample makes one typical call, given ones of the shape {@code [2, 2, 2, 2]}. Narrow ones
 *     come widened, unless the kernel takes any dtype
 */
public record Operation(
    String name, DTypeSet takes, DTypeSet kernelTakes, Function<Value, Tensor> sample)
    implements Definition {
  static Operation of(String name, DTypeSet takes, Function<Value, Tensor> sample) {
    return new Operation(name, takes, takes, sample);
  }

  /** Returns the name of the method that a constant of the SPI stands for, such as floorDiv. */
  static String nameOf(Enum<?> constant) {
    String name = constant.name().toLowerCase(Locale.ROOT);
    int gap = name.indexOf('_');
    return gap < 0
        ? name
        : name.substring(0, gap) + constant.name().charAt(gap + 1) + name.substring(gap + 2);
  }

  Operation withKernelFor(DTypeSet dtypes) {
    return new Operation(name, takes, dtypes, sample);
  }

  @Override
  public Operation operation() {
    return this;
  }

  /** Returns the tensor that this operation is called on, which must be open and of its dtypes. */
  Value receiver(Tensor tensor) {
    return Value.open(name, tensor, takes);
  }

  boolean hasKernelFor(Tensor x) {
    return kernelTakes.contains(x.dtype());
  }

  /** Serves a tensor that has no kernel, as its values in a dtype that has one. */
  Value inDType(DType dtype, Value x, UnaryOperator<Tensor> steps) {
    return Composition.of(x.core, name, () -> steps.apply(x.cast(dtype)));
  }
}
