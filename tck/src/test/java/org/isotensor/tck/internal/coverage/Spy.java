package org.isotensor.tck.internal.coverage;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Kernels;
import org.isotensor.tck.KernelArguments;
import org.isotensor.tck.internal.coverage.ArrayEngine.Memory;

/**
 * Shows a listener each call of each method of {@link Kernels}, present or future, and makes the
 * result wrong if the listener says so.
 *
 * <p>It declines every call, so that Isotensor computes the result. Yet it reports what an engine
 * with all kernels would see: the steps of a composition are not shown, and their result counts as
 * the composed kernel's. A composition lasts while the kit stands at the same place in its code. If
 * the same operands are offered to several kernels in turn, each is shown, and the results count as
 * those of each.
 */
final class Spy implements InvocationHandler {
  private static final StackWalker STACK = StackWalker.getInstance();
  private static final int FRAMES_OF_A_PLACE = 7;
  private static final double BEYOND_ANY_BOUND = 0x1p40;

  private final ArrayEngine engine = new ArrayEngine();
  private final Predicate<Call> spoils;
  private final Map<Thread, Running> running = new HashMap<>();

  private static final class Running {
    final List<Call> calls = new ArrayList<>();
    final List<String> place;
    final List<Memory> operands;
    boolean isSpoiled;
    boolean isComposed;
    boolean hasResult;

    Running(List<String> place, List<Memory> operands) {
      this.place = place;
      this.operands = operands;
    }

    boolean isOfferedAgain(List<Memory> others) {
      return !isComposed && others.size() >= operands.size() && others.containsAll(operands);
    }
  }

  private Spy(Predicate<Call> spoils) {
    this.spoils = spoils;
  }

  static Engine<?> engine(Predicate<Call> spoils) {
    return (Engine<?>)
        Proxy.newProxyInstance(
            Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, new Spy(spoils));
  }

  /** Says whether a method is one of {@link Kernels} that an engine may decline. */
  static boolean isKernel(Method method) {
    return method.isDefault()
        && method.getDeclaringClass().isAssignableFrom(Kernels.class)
        && !method.getReturnType().isPrimitive();
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (isKernel(method)) {
      offered(method, arguments);
      return null;
    }
    if (method.getName().equals("read")) {
      read((Memory) arguments[0]);
    } else if (method.getName().equals("heapArray")) {
      lent((Memory) arguments[0]);
    }
    try {
      Object result = method.invoke(engine, arguments);
      if (result instanceof Memory memory) {
        allocated(memory);
      }
      return result;
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }

  private synchronized void offered(Method method, Object[] arguments) {
    List<String> place = place();
    List<Memory> operands =
        new KernelArguments(method, arguments)
            .present().stream().map(operand -> (Memory) operand.handle()).toList();
    Running current = running.get(Thread.currentThread());
    if (current == null
        || !current.place.equals(place)
        || (current.hasResult && !current.isComposed)) {
      current = new Running(place, operands);
      running.put(Thread.currentThread(), current);
    } else if (!current.isOfferedAgain(operands)) {
      current.isComposed = true;
      return;
    }
    operands.forEach(this::spoilIfDue);
    Call call = new Call(method, arguments);
    current.calls.add(call);
    current.isSpoiled |= spoils.test(call);
  }

  private synchronized void allocated(Memory memory) {
    Running last = running.get(Thread.currentThread());
    if (last != null && last.place.equals(place())) {
      last.hasResult = true;
      memory.makers = List.copyOf(last.calls);
      memory.origin = last.place;
      memory.isToBeSpoiled = last.isSpoiled;
    } else {
      running.remove(Thread.currentThread());
    }
  }

  private synchronized void read(Memory memory) {
    spoilIfDue(memory);
    if (memory.size() > 1) {
      memory.makers.forEach(call -> call.resultDTypes.add(memory.dtype));
    }
  }

  /** The host gets a result's array first to fill it, and later to read it, as through a view. */
  private synchronized void lent(Memory memory) {
    if (memory.isToBeSpoiled && !memory.origin.equals(place())) {
      spoilIfDue(memory);
    }
  }

  /** At a result's first use, changes just its last element, which a careless check would miss. */
  private synchronized void spoilIfDue(Memory memory) {
    if (memory.isToBeSpoiled) {
      memory.isToBeSpoiled = false;
      int last = memory.size() - 1;
      double wrong = memory.dtype.isFloat() ? BEYOND_ANY_BOUND : 1;
      memory.set(last, memory.get(last) == wrong ? 0 : wrong);
    }
  }

  private static List<String> place() {
    return STACK.walk(
        frames ->
            frames
                .dropWhile(frame -> frame.getClassName().equals(Spy.class.getName()))
                .filter(frame -> frame.getClassName().startsWith("org.isotensor.tck."))
                .limit(FRAMES_OF_A_PLACE)
                .map(frame -> frame.getClassName() + frame.getByteCodeIndex())
                .toList());
  }
}
