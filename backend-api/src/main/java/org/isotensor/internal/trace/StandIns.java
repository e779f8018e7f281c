package org.isotensor.internal.trace;

import static org.isotensor.internal.trace.Tracer.OP;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.isotensor.Tensor;
import org.isotensor.TensorActivations;
import org.isotensor.TensorArithmetic;
import org.isotensor.TensorBitwise;
import org.isotensor.TensorFunctions;
import org.isotensor.TensorLogic;
import org.isotensor.TensorSpecialFunctions;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.shape.Checks;
import org.jspecify.annotations.Nullable;

/**
 * The tensors that a user's function gets in one trace. They pass only element-wise methods on to
 * the symbolic tensors, whose shape would make others, such as {@code sum}, silently wrong.
 */
final class StandIns {
  private static final Set<Class<?>> FAMILIES =
      Set.of(
          TensorArithmetic.class,
          TensorLogic.class,
          TensorFunctions.class,
          TensorBitwise.class,
          TensorSpecialFunctions.class,
          TensorActivations.class);

  private final Thread thread = Thread.currentThread();
  private volatile boolean ended;

  private StandIns() {}

  static Formula formulaOf(BiFunction<List<Tensor>, List<Tensor>, List<Tensor>> function) {
    return (tensors, scalars) -> {
      StandIns standIns = new StandIns();
      try {
        return standIns.results(function.apply(standIns.wrap(tensors), standIns.wrap(scalars)));
      } finally {
        standIns.ended = true;
      }
    };
  }

  private List<Tensor> results(@Nullable List<Tensor> given) {
    List<Tensor> results = Checks.notNull(OP, "the function's list of results", given);
    Checks.atLeast(OP, "the number of the function's results", results.size(), 1);
    return results.stream()
        .map(y -> unwrap(OP, "a result", Checks.notNull(OP, "a result of the function", y)))
        .toList();
  }

  private List<Tensor> wrap(List<Tensor> symbolic) {
    return symbolic.stream().map(this::wrap).toList();
  }

  private Tensor wrap(Tensor symbolic) {
    Class<?>[] types = {Tensor.class, Core.StandIn.class};
    return (Tensor)
        Proxy.newProxyInstance(Tensor.class.getClassLoader(), types, new Guard(symbolic));
  }

  private Tensor unwrap(String op, String argument, Tensor given) {
    if (Proxy.isProxyClass(given.getClass())
        && Proxy.getInvocationHandler(given) instanceof Guard guard
        && guard.owner() == this) {
      return guard.symbolic;
    }
    throw Checks.invalid(
        op,
        argument + " in a fused function",
        "a tensor from outside it",
        "one made from its arguments; pass that tensor to apply");
  }

  private RuntimeException refusal(String op) {
    if (ended) {
      return new IllegalStateException(
          op + ": the tensor has escaped from a fused function, and has no elements; return it");
    }
    return new IllegalArgumentException(
        op
            + ": a fused function gave one of its tensors to a backend or to a tensor from outside,"
            + " expected only element-wise methods of its own; pass other tensors to apply");
  }

  private static boolean isElementwise(Method method) {
    return switch (method.getName()) {
      case "dtype", "stopGradient" -> true;
      case "dropout" -> false;
      default -> FAMILIES.contains(method.getDeclaringClass());
    };
  }

  private final class Guard implements InvocationHandler {
    private final Tensor symbolic;

    Guard(Tensor symbolic) {
      this.symbolic = symbolic;
    }

    StandIns owner() {
      return StandIns.this;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given)
        throws Throwable {
      Object[] arguments = given == null ? new Object[0] : given;
      return switch (method.getName()) {
        case "equals" -> proxy == arguments[0];
        case "hashCode" -> System.identityHashCode(proxy);
        case "toString" -> "Tensor(" + symbolic.dtype() + " in a fused function)";
        case "refusal" -> refusal((String) arguments[0]);
        case "close" -> null;
        default -> forward(method, arguments);
      };
    }

    private Object forward(Method method, Object[] arguments) throws Throwable {
      String op = method.getName();
      if (ended) {
        throw refusal(op);
      }
      Checks.thread(op, "trace of a fused function", thread);
      if (!isElementwise(method)) {
        throw new IllegalArgumentException(
            OP + ": the function calls " + op + ", expected only element-wise operations");
      }
      for (int i = 0; i < arguments.length; i++) {
        if (arguments[i] instanceof Tensor operand) {
          arguments[i] = unwrap(op, "an operand", operand);
        }
      }
      try {
        Object result = method.invoke(symbolic, arguments);
        return result instanceof Tensor tensor ? wrap(tensor) : result;
      } catch (InvocationTargetException thrown) {
        throw Objects.requireNonNullElse(thrown.getCause(), thrown);
      }
    }
  }
}
