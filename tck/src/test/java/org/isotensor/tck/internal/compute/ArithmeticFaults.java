package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.tck.Fault.fault;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.Engine;
import org.isotensor.spi.UnaryOp;
import org.isotensor.tck.Fault;
import org.isotensor.tck.WrongKernel;
import org.isotensor.tck.WrongKernel.Call;

/** Engines with kernels that are good enough by default, but miss the bits of reproducible mode. */
public final class ArithmeticFaults {
  /** More elements than any small case has. */
  private static final int MANY = 10_000;

  private ArithmeticFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "21.1",
            "a declared sum in another order",
            declared("sum", c -> c.x().cumsum(1).slice(1, -1, Long.MAX_VALUE).squeeze(1)),
            "sum",
            "in reproducible mode"),
        fault(
            "21.1",
            "a declared negation that loses the sign of zero",
            declared(UnaryOp.NEG, c -> c.x().rsub(0)),
            "neg",
            "actual 0.0"),
        fault(
            "21.1",
            "a declared square root whose fast path is an ulp off",
            ofFloat32Alone(
                declared(
                    UnaryOp.SQRT, c -> c.x().shape().size() < MANY ? null : c.x().rsqrt().rdiv(1))),
            "sqrt",
            "in reproducible mode"),
        fault(
            "21.1",
            "a copy that flushes subnormals",
            WrongKernel.kernel("flip", FLOAT32, c -> flushed(c.x().flip(1))),
            "in reproducible mode",
            "actual 0.0"),
        fault(
            "21.2",
            "a declared comparison that takes subnormals for zero",
            declared(Comparison.LT, c -> flushed(c.x()).lt(flushed(c.y()))),
            "lt, every kind of pair",
            "actual false"),
        fault(
            "21.2",
            "a declared exp that is more accurate",
            declared(UnaryOp.EXP, c -> c.x().cast(FLOAT64).exp().cast(FLOAT32)),
            "exp, the whole range",
            "first bad index"),
        fault(
            "21.3",
            "a declared scatterAdd that goes backwards",
            declared("scatterAdd", ArithmeticFaults::scatterBackwards),
            "the digest in basic.tsv"),
        fault(
            "21.3",
            "a declared softmax that multiplies by an inverse",
            declared("softmax", ArithmeticFaults::softmaxByInverse),
            "softmax",
            "the digest in basic.tsv"));
  }

  /** Returns engines that have one float32 kernel, and declare it reproducible. */
  static Supplier<Engine<?>> declared(Object kernel, Function<Call, Tensor> formula) {
    return declared(WrongKernel.kernel(kernel, FLOAT32, formula));
  }

  /** Returns engines that declare all their kernels reproducible. */
  static Supplier<Engine<?>> declared(Supplier<Engine<?>> engines) {
    return answering("reproducibleKernels", engine -> engine, engines);
  }

  /** Spares a fault that only a late check finds the checks of all the other dtypes. */
  private static Supplier<Engine<?>> ofFloat32Alone(Supplier<Engine<?>> engines) {
    return answering("capabilities", engine -> Capabilities.of(Set.of(FLOAT32), 4), engines);
  }

  /** Returns engines in which one method is replaced. */
  private static Supplier<Engine<?>> answering(
      String name, Function<Engine<?>, Object> answer, Supplier<Engine<?>> engines) {
    return () -> {
      Engine<?> engine = engines.get();
      InvocationHandler handler =
          (proxy, method, arguments) -> {
            try {
              return method.getName().equals(name)
                  ? answer.apply(engine)
                  : method.invoke(engine, arguments);
            } catch (InvocationTargetException thrown) {
              throw thrown.getCause();
            }
          };
      return (Engine<?>)
          Proxy.newProxyInstance(
              Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, handler);
    };
  }

  private static Tensor flushed(Tensor x) {
    return x.abs().lt(Float.MIN_NORMAL).where(x.mul(0), x);
  }

  private static Tensor scatterBackwards(Call c) {
    int[] entries = c.argument(int[].class);
    Tensor indices = c.x().backend().tensor(entries, Shape.of(entries.length));
    return c.x().scatterAdd(indices.flip(), c.y().flip(1), 1);
  }

  private static Tensor softmaxByInverse(Call c) {
    Tensor powers = c.x().sub(c.x().maxKeepDims(1)).exp();
    return powers.mul(powers.sumKeepDims(1).rdiv(1));
  }
}
