package org.isotensor.tck;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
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
   * @param dtype the kernel takes calls whose last operand has it, and declines the others. For a
   *     float dtype, only float operands count
   * @param formula gives the result, or null to decline
   */
  public static Supplier<Engine<?>> kernel(
      Object kernel, DType dtype, Function<Call, Tensor> formula) {
    return engines(kernel, dtype, (engine, call) -> download(engine, formula.apply(call)));
  }

  /** As {@link #kernel}, for one that returns a list, in which a result may be null. */
  public static Supplier<Engine<?>> kernelOfSeveral(
      Object kernel, DType dtype, Function<Call, List<Tensor>> formula) {
    return engines(
        kernel,
        dtype,
        (engine, call) -> {
          List<Tensor> values = formula.apply(call);
          return values == null ? null : values.stream().map(x -> download(engine, x)).toList();
        });
  }

  /** Returns a function's gradient for each input, as the formula of a backward kernel. */
  public static List<Tensor> gradients(
      Function<List<Tensor>, Tensor> function, List<Tensor> inputs, Tensor upstream) {
    try (Tape tape = CORRECT.tape()) {
      inputs.forEach(tape::watch);
      Tensor output = function.apply(inputs);
      return tape.gradients(List.of(output), inputs, List.of(upstream.reshape(output.shape())));
    }
  }

  /** Returns an operand's values on the correct backend. */
  public static Tensor tensor(Operand<?> operand) {
    long[] bits = ((Block) operand.handle()).bits;
    return Elements.ofBits(operand.dtype(), bits.length, i -> bits[i])
        .upload(CORRECT, operand.shape());
  }

  private static Supplier<Engine<?>> engines(
      Object kernel, DType dtype, BiFunction<HeapEngine, Call, Object> answer) {
    return () -> {
      HeapEngine engine = new HeapEngine();
      InvocationHandler handler =
          (proxy, method, arguments) -> {
            if (kernel.equals(method.getName())
                || (arguments != null && kernel.equals(arguments[0]))) {
              Call call = new Call(method, arguments);
              try (Scope unused = CORRECT.scope()) {
                return call.isIn(dtype) ? answer.apply(engine, call) : null;
              }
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

  private static Block download(HeapEngine engine, Tensor value) {
    if (value == null) {
      return null;
    }
    Block block = engine.allocate(value.dtype(), value.shape());
    Arrays.setAll(block.bits, Elements.of(value)::bits);
    return block;
  }

  /** The arguments of one call of a kernel. Its first operands are x, y and z. */
  public static final class Call {
    private final List<Object> given;
    private final KernelArguments sorted;

    private Call(Method kernel, Object[] arguments) {
      given = Arrays.asList(arguments);
      sorted = new KernelArguments(kernel, arguments);
    }

    public Tensor x() {
      return operand(0);
    }

    public Tensor y() {
      return operand(1);
    }

    public Tensor z() {
      return operand(2);
    }

    /** Returns an operand, or null if it is absent. */
    public Tensor operand(int position) {
      Operand<?> operand = sorted.operands.get(position);
      return operand == null ? null : tensor(operand);
    }

    /** Returns the operands that are not absent. */
    public List<Tensor> operands() {
      return sorted.present().stream().map(WrongKernel::tensor).toList();
    }

    /** Returns the first argument of a type. */
    public <T> T argument(Class<T> type) {
      return arguments(type).get(0);
    }

    public <T> List<T> arguments(Class<T> type) {
      return given.stream().filter(type::isInstance).map(type::cast).toList();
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
      Arrays.setAll(((Block) sorted.operands.get(0).handle()).bits, Elements.of(value)::bits);
      return value;
    }

    private boolean isIn(DType dtype) {
      return sorted.present().stream()
          .map(Operand::dtype)
          .filter(one -> one.isFloat() || !dtype.isFloat())
          .reduce((earlier, later) -> later)
          .filter(dtype::equals)
          .isPresent();
    }
  }
}
