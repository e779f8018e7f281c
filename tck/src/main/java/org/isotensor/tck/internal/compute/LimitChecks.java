package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.tck.internal.compute.Family.FLOATS;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Rounding;
import org.isotensor.tck.internal.compute.reference.Unary;

/** Rules 6.2 and 6.8: what an engine has not declared, and what it may flush to zero. */
final class LimitChecks {
  private static final int LEAST_RANK = 4;

  private LimitChecks() {}

  static Stream<Check> checks() {
    return Stream.of(
            List.of(Check.of("6.2", "undeclared dtypes and ranks", LimitChecks::undeclared)),
            Check.each("6.8", "subnormals in arithmetic", FLOATS, LimitChecks::arithmetic),
            Check.each(
                    "6.8", "subnormals in casts and comparisons", FLOATS, LimitChecks::conversions)
                .stream()
                .map(check -> check.needs(FLOAT64, BOOL))
                .toList())
        .flatMap(List::stream);
  }

  /** The engine under test, declaring as little as an engine may. */
  private record Narrowed(BackendProvider provider) implements BackendProvider {
    @Override
    public String name() {
      return provider.name();
    }

    @Override
    public int spiVersion() {
      return provider.spiVersion();
    }

    @Override
    public Engine<?> create(BackendOptions options) {
      Engine<?> engine = provider.create(options);
      InvocationHandler forward =
          (proxy, method, arguments) -> {
            try {
              return method.getName().equals("capabilities")
                  ? Capabilities.of(Set.of(FLOAT32), LEAST_RANK)
                  : method.invoke(engine, arguments);
            } catch (InvocationTargetException thrown) {
              throw Objects.requireNonNullElse(thrown.getCause(), thrown);
            }
          };
      return (Engine<?>)
          Proxy.newProxyInstance(
              Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, forward);
    }
  }

  private static void undeclared(Context c) {
    try (Backend k = Backends.open(new Narrowed(c.provider()), c.options());
        Tensor x = k.constant(1, Shape.of(1, 2, 2, 2))) {
      Map<Op, String> lacking = new LinkedHashMap<>();
      Samples.ALL_DTYPES.stream()
          .skip(1)
          .forEach(to -> lacking.put(ElementwiseOps.cast(to), to.toString()));
      lacking.put(ElementwiseOps.withScalar(Binary.LT, 0L), "bool");
      Stream.of(AxisOps.argmax(1), AxisOps.argmin(1), AxisOps.argsort(1), AxisOps.topValues(1, 1))
          .forEach(op -> lacking.put(op, "int64"));
      Stream.of(
              MovementOps.expandDims(0),
              MovementOps.stack(0),
              MovementOps.reshape(1, 1, 2, 2, 2),
              MovementOps.broadcastTo(2, 1, 2, 2, 2),
              MovementOps.tile(2, 1, 1, 1, 1))
          .forEach(op -> lacking.put(op, "rank"));
      lacking.forEach(
          (op, word) ->
              c.expect(op + " on an engine of float32 and rank 4")
                  .refused(
                      IllegalArgumentException.class,
                      () -> op.call().apply(List.of(x)).close(),
                      word));
      c.expect("refused calls").equal("live tensors", 1, k.liveTensors());
    }
  }

  private static void arithmetic(Context c, DType dtype) {
    Stream.concat(
            Stream.of(Unary.values()).map(ElementwiseOps::of),
            Stream.of(
                ElementwiseOps.withScalar(Binary.MUL, 0x1p40),
                ElementwiseOps.withScalar(Binary.MAXIMUM, 0L),
                ElementwiseOps.afterScalar(0x1p-40, Binary.DIV)))
        .forEach(op -> keptOrFlushed(c, dtype, op));
  }

  private static void conversions(Context c, DType dtype) {
    Stream.of(
            ElementwiseOps.cast(FLOAT64),
            ElementwiseOps.withScalar(Binary.GE, 0L),
            ElementwiseOps.withScalar(Binary.LT, 0L))
        .forEach(op -> keptOrFlushed(c, dtype, op));
  }

  private static void keptOrFlushed(Context c, DType dtype, Op op) {
    Dense tiny = Dense.filled(dtype, Rounding.smallestNormal(dtype) / 4, 37);
    Case one = new Case(op, List.of(tiny), null, null, 0);
    Expect expect = one.expect(c);
    Dense actual = one.result(expect, c.backend());
    Expected kept = one.expected();
    Expected flushed = op.reference().apply(List.of(Dense.filled(dtype, 0, tiny.dims())));
    expect.each(
        actual.size(),
        i -> kept.allows(i, actual) || flushed.allows(i, actual),
        i -> kept.values().real(i) + " or " + flushed.values().real(i),
        actual::real);
  }
}
