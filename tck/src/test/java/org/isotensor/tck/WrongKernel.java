package org.isotensor.tck;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;
import org.isotensor.tck.HeapEngine.Block;
import org.isotensor.tck.internal.Elements;

/** Gives the heap engine one wrong kernel, written as a formula of tensors on a correct backend. */
public final class WrongKernel {
  private static final Backend CORRECT =
      Backends.open(Harness.provider(HeapEngine::new), BackendOptions.defaults());

  private WrongKernel() {}

  /**
   * Returns engines with this kernel.
   *
   * @param kernel the name of a method of {@code Kernels}, or its first argument, such as {@code
   *     UnaryOp.EXP}
   * @param dtype the kernel takes calls whose last operand has it, and declines the others
   * @param formula gives the result, or null to decline
   */
  public static Supplier<Engine<?>> kernel(
      Object kernel, DType dtype, Function<Call, Tensor> formula) {
    return () -> {
      HeapEngine engine = new HeapEngine();
      InvocationHandler handler =
          (proxy, method, arguments) -> {
            if (kernel.equals(method.getName())
                || (arguments != null && kernel.equals(arguments[0]))) {
              return new Call(arguments).run(engine, dtype, formula);
            }
            try {
              return method.invoke(engine, arguments);
            } catch (InvocationTargetException thrown) {
              throw thrown.getCause();
            }
          };
      return (Engine<?>)
          Proxy.newProxyInstance(
              Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, handler);
    };
  }

  /** The arguments of one call of a kernel. Its first operands are x, y and z. */
  public static final class Call {
    private final List<Object> arguments;
    private final List<Operand<?>> operands;

    private Call(Object[] given) {
      arguments =
          Stream.of(given)
              .<Object>flatMap(it -> it instanceof List<?> parts ? parts.stream() : Stream.of(it))
              .toList();
      operands = all(Operand.class).<Operand<?>>map(it -> it).toList();
    }

    public Tensor x() {
      return upload(operands.get(0));
    }

    public Tensor y() {
      return upload(operands.get(1));
    }

    public Tensor z() {
      return upload(operands.get(2));
    }

    public List<Tensor> operands() {
      return operands.stream().map(Call::upload).toList();
    }

    /** Returns the first argument of a type. */
    public <T> T argument(Class<T> type) {
      return all(type).findFirst().orElseThrow();
    }

    public Shape result() {
      return argument(Shape.class);
    }

    /** Repeats a tensor's flat elements until they fill the result. */
    public Tensor cycled(Tensor tensor) {
      return tensor
          .reshape(-1)
          .tile((int) (result().size() / tensor.shape().size()))
          .reshape(result());
    }

    /** Writes a value over the memory of x, and returns it. */
    public Tensor overwriteX(Tensor value) {
      Arrays.setAll(((Block) operands.get(0).handle()).bits, Elements.of(value)::bits);
      return value;
    }

    private Block run(HeapEngine engine, DType dtype, Function<Call, Tensor> formula) {
      try (Scope unused = CORRECT.scope()) {
        Tensor value =
            operands.get(operands.size() - 1).dtype() == dtype ? formula.apply(this) : null;
        if (value == null) {
          return null;
        }
        Block block = engine.allocate(value.dtype(), value.shape());
        Arrays.setAll(block.bits, Elements.of(value)::bits);
        return block;
      }
    }

    private <T> Stream<T> all(Class<T> type) {
      return arguments.stream().filter(type::isInstance).map(type::cast);
    }

    private static Tensor upload(Operand<?> operand) {
      long[] bits = ((Block) operand.handle()).bits;
      return Elements.ofBits(operand.dtype(), bits.length, i -> bits[i])
          .upload(CORRECT, operand.shape());
    }
  }
}
