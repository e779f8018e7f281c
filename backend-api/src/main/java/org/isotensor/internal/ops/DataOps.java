package org.isotensor.internal.ops;

import java.nio.Buffer;
import java.util.function.Function;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.transfer.Digests;
import org.isotensor.internal.transfer.Downloads;
import org.jspecify.annotations.Nullable;

/** The methods that hand out a tensor's elements. No gradient passes through them. */
public interface DataOps extends Tensor {
  @Override
  default float[] toFloatArray(Layout layout) {
    return (float[]) Downloads.array("toFloatArray", this, layout, DType.FLOAT32);
  }

  @Override
  default float toFloat() {
    return ((float[]) Downloads.single("toFloat", this, DType.FLOAT32))[0];
  }

  @Override
  default double[] toDoubleArray(Layout layout) {
    return (double[]) Downloads.array("toDoubleArray", this, layout, DType.FLOAT64);
  }

  @Override
  default double toDouble() {
    return ((double[]) Downloads.single("toDouble", this, DType.FLOAT64))[0];
  }

  @Override
  default int[] toIntArray(Layout layout) {
    return (int[]) Downloads.array("toIntArray", this, layout, DType.INT32);
  }

  @Override
  default int toInt() {
    return ((int[]) Downloads.single("toInt", this, DType.INT32))[0];
  }

  @Override
  default long[] toLongArray(Layout layout) {
    return (long[]) Downloads.array("toLongArray", this, layout, DType.INT64);
  }

  @Override
  default long toLong() {
    return ((long[]) Downloads.single("toLong", this, DType.INT64))[0];
  }

  @Override
  default boolean[] toBooleanArray(Layout layout) {
    String op = "toBooleanArray";
    byte[] bytes = (byte[]) Downloads.array(op, this, layout, DType.BOOL);
    boolean[] flags = Value.of(this).core.allocating(op, () -> new boolean[bytes.length]);
    for (int i = 0; i < flags.length; i++) {
      flags[i] = bytes[i] != 0;
    }
    return flags;
  }

  @Override
  default boolean toBoolean() {
    return ((byte[]) Downloads.single("toBoolean", this, DType.BOOL))[0] != 0;
  }

  @Override
  default short[] toShortArray(Layout layout) {
    return (short[]) Downloads.bits("toShortArray", this, layout, Short.BYTES);
  }

  @Override
  default byte[] toByteArray(Layout layout) {
    return (byte[]) Downloads.bits("toByteArray", this, layout, Byte.BYTES);
  }

  @Override
  default void read(Buffer target, Layout layout) {
    Value x = readableInto(target);
    if (target.remaining() < shape().size()) {
      throw Checks.invalid(
          "read", "the room in target", target.remaining(), shape().size() + " elements or more");
    }
    int count = (int) shape().size();
    Downloads.readAll("read", x, target.slice(target.position(), count), layout);
    target.position(target.position() + count);
  }

  @Override
  default void read(long offset, Buffer target) {
    Value x = readableInto(target);
    if (offset < 0 || offset > shape().size() - target.remaining()) {
      throw Checks.invalid(
          "read",
          "the range",
          target.remaining() + " elements from offset " + offset,
          "one within the " + shape().size() + " of the tensor");
    }
    Downloads.readRange("read", x, offset, target.slice());
    target.position(target.limit());
  }

  private Value readableInto(Buffer target) {
    Value x = Value.open("read", this);
    ElementType.of(dtype()).checkBuffer("read", "target", target);
    if (target.isReadOnly()) {
      throw Checks.invalid("read", "target", "read-only", "a buffer that can be written");
    }
    return x;
  }

  @Override
  default String digest() {
    return Digests.of(Value.open("digest", this));
  }

  @Override
  default Tensor copyTo(Backend backend) {
    String op = "copyTo";
    Value x = Value.open(op, this);
    if (Checks.notNull(op, "backend", backend) instanceof Core.Holder target) {
      target.core().checkResult(op, dtype(), shape());
    }
    return Downloads.copy(op, x, backend);
  }

  @Override
  default <H, R extends @Nullable Object> R withHandle(
      Class<H> handleType, Function<? super H, ? extends R> callback) {
    String op = "withHandle";
    Value x = Value.open(op, this);
    Checks.notNull(op, "handleType", handleType);
    Checks.notNull(op, "callback", callback);
    if (shape().size() == 0) {
      throw Checks.invalid(
          op, "the tensor's shape", shape(), "elements: an empty tensor has no handle");
    }
    try (Pins pins = new Pins(x.core, op)) {
      Object handle = pins.operand(x, shape()).handle();
      if (!handleType.isInstance(handle)) {
        throw Checks.invalid(
            op,
            "the tensor's backend",
            x.core.name,
            "one whose handles are " + handleType.getName());
      }
      return callback.apply(handleType.cast(handle));
    }
  }

  @Override
  default Tensor stopGradient() {
    return Value.of(this).alias("stopGradient", shape());
  }
}
