package org.isotensor.tck.internal.coverage;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.isotensor.tck.internal.coverage.ArrayEngine.Memory;

/**
 * Shows a listener each call of each method of {@link Kernels}, present or future, and makes the
 * result wrong if the listener says so.
 *
 * <p>It declines every call, so that Isotensor computes the result. Yet it reports what an engine
 * with all kernels would see: the steps of a composition are not shown, and their result counts as
 * the composed kernel's. A composition lasts while the kit stands at the same place in its code.
 */
final class Spy implements InvocationHandler {
  private static final StackWalker STACK = StackWalker.getInstance();
  private static final int FRAMES_OF_A_PLACE = 7;

  private final ArrayEngine engine = new ArrayEngine();
  private final Predicate<Call> spoils;
  private final Map<Thread, Running> running = new HashMap<>();

  private static final class Running {
    Call call;
    List<String> place;
    boolean isSpoiled;
    boolean isComposed;
  }

  private Spy(Predicate<Call> spoils) {
    this.spoils = spoils;
  }

  static Engine<?> engine(Predicate<Call> spoils) {
    return (Engine<?>)
        Proxy.newProxyInstance(
            Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, new Spy(spoils));
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getDeclaringClass() != Object.class
        && method.getDeclaringClass().isAssignableFrom(Kernels.class)) {
      offered(method, arguments);
      return null;
    }
    if (method.getName().equals("read")) {
      spoilIfDue((Memory) arguments[0]);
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
    Running outer = running.get(Thread.currentThread());
    if (outer != null
        && outer.place.equals(place)
        && (outer.isComposed || outer.call.resultDType == null)) {
      outer.isComposed = true;
      return;
    }
    for (Object argument : arguments) {
      if (argument instanceof Operand<?> operand) {
        spoilIfDue((Memory) operand.handle());
      }
    }
    Running started = new Running();
    started.call = new Call(method, arguments);
    started.place = place;
    started.isSpoiled = spoils.test(started.call);
    running.put(Thread.currentThread(), started);
  }

  private synchronized void allocated(Memory memory) {
    Running last = running.get(Thread.currentThread());
    if (last != null && last.place.equals(place())) {
      last.call.resultDType = memory.dtype;
      memory.maker = last.call;
      memory.isToBeSpoiled = last.isSpoiled;
    } else {
      running.remove(Thread.currentThread());
    }
  }

  /** At a result's first use, changes just its last element, which a careless check would miss. */
  private synchronized void spoilIfDue(Memory memory) {
    if (memory.isToBeSpoiled) {
      memory.isToBeSpoiled = false;
      int last = memory.size() - 1;
      double wrong = memory.dtype.isFloat() ? 12345 : 1;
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
