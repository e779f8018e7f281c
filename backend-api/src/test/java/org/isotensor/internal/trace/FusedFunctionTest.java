package org.isotensor.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.FusedFunction;
import org.isotensor.MemoryLimitException;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TensorActivations;
import org.isotensor.TensorArithmetic;
import org.isotensor.TensorBitwise;
import org.isotensor.TensorFunctions;
import org.isotensor.TensorLogic;
import org.isotensor.TensorSpecialFunctions;
import org.isotensor.TestEngine;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FusedFunctionTest extends CoreTestBase {
  private final FusedFunction axpy =
      k.fuse((t, s) -> List.of(t.get(0).mul(s.get(0)).add(t.get(1))));

  /** Covers each method that a fused function may call, so also those that are added later. */
  @ParameterizedTest
  @EnumSource(DType.class)
  void everyElementwiseMethodGivesTheBitsAndGradientsOfUnfusedCode(DType dtype) {
    List<Tensor> inputs = List.of(operand(dtype, -6), operand(dtype, 1), operand(dtype, 2));
    List<Method> methods =
        Stream.of(
                TensorArithmetic.class,
                TensorLogic.class,
                TensorFunctions.class,
                TensorBitwise.class,
                TensorSpecialFunctions.class,
                TensorActivations.class)
            .flatMap(family -> Stream.of(family.getDeclaredMethods()))
            .filter(method -> !method.isSynthetic() && !method.getName().equals("dropout"))
            .toList();
    int computed = 0;
    for (Method method : methods) {
      Function<List<Tensor>, List<Tensor>> plain = t -> List.of(call(method, t));
      List<String> expected = outcome(plain, inputs);
      assertThat(outcome(k.fuse((t, s) -> plain.apply(t))::apply, inputs))
          .as("%s", method)
          .isEqualTo(expected);
      computed += expected.get(0).startsWith("refused") ? 0 : 1;
    }
    assertThat(computed).isGreaterThan(15);
  }

  @Test
  void aLongFunctionWithSharedStepsGivesTheBitsAndGradientsOfUnfusedCode() {
    Function<List<Tensor>, List<Tensor>> plain =
        t -> {
          Tensor x = t.get(0);
          for (int i = 0; i < 40; i++) {
            x = x.mul(x).add(t.get(1)).tanh().sub(x.mul(0.5));
          }
          return List.of(x, x.gt(0), t.get(1), x.cast(DType.FLOAT64).exp());
        };
    List<Tensor> inputs = List.of(operand(DType.FLOAT32, -2), operand(DType.FLOAT32, 0));

    assertThat(outcome(k.fuse((t, s) -> plain.apply(t))::apply, inputs))
        .isEqualTo(outcome(plain, inputs));
  }

  @Test
  void tracesOnceForAnyScalarsAndShapesAndAgainForOtherDTypes() {
    AtomicInteger traces = new AtomicInteger();
    FusedFunction scaled =
        k.fuse(
            (t, s) -> {
              traces.incrementAndGet();
              return List.of(t.get(0).mul(s.get(0).rsub(1)));
            });

    assertValues(scaled.apply(List.of(vector(1, 2)), 3).get(0), -2, -4);
    assertValues(scaled.apply(List.of(vector(1, 2, 3)), 0.5).get(0), 0.5, 1, 1.5);
    assertThat(traces).hasValue(1);
    assertThat(scaled.apply(List.of(vector(4).cast(DType.INT32)), 3).get(0).toInt()).isEqualTo(-8);
    assertThat(traces).hasValue(2);
  }

  @Test
  void eachResultHasTheShapeOfItsOwnInputs() {
    FusedFunction three =
        k.fuse((t, s) -> List.of(t.get(0).neg(), s.get(0).sqrt(), t.get(1), t.get(0).neg()));

    List<Tensor> results = three.apply(List.of(vector(1, 2), vector(3, 4, 5), vector()), 9);

    assertThat(results)
        .extracting(Tensor::shape)
        .containsExactly(Shape.of(2), Shape.of(), Shape.of(3), Shape.of(2));
    assertValues(results.get(1), 3);
    assertValues(results.get(2), 3, 4, 5);
    assertValues(results.get(3), -1, -2);
  }

  @Test
  void givesDerivativesOfEveryOrderWithTheScalarsOfItsOwnCall() {
    FusedFunction quartic = k.fuse((t, s) -> List.of(t.get(0).square().square().mul(s.get(0))));
    Tensor x = vector(1, 2);
    double[] scalars = {0.5};
    try (Tape third = watching(x);
        Tape second = watching(x);
        Tape first = watching(x)) {
      Tensor y = quartic.apply(List.of(x), scalars).get(0);
      scalars[0] = 100;
      Tensor slope = first.gradient(y.sum(), x);
      Tensor curvature = second.gradient(slope.sum(), x);

      assertValues(slope, 2, 16);
      assertValues(curvature, 6, 24);
      assertValues(third.gradient(curvature.sum(), x), 12, 24);
    }
  }

  @Test
  void oneTensorMayStandAsSeveralInputs() {
    Tensor x = vector(1, 2);
    try (Tape tape = watching(x)) {
      assertValues(tape.gradient(axpy.apply(List.of(x, x), 3).get(0).sum(), x), 4, 4);
    }
  }

  @Test
  void takesNoMemoryForIntermediatesViewsOrBroadcasts() {
    FusedFunction gate = k.fuse((t, s) -> List.of(t.get(0).tanh().mul(t.get(1)).add(t.get(2))));
    Tensor wide = k.constant(1, Shape.of(64, 64));
    List<Tensor> inputs = new ArrayList<>(wide.split(1, 2));
    inputs.add(k.constant(1, Shape.of(64, 1)).broadcastTo(Shape.of(64, 32)));
    long before = k.liveBytes();

    gate.apply(inputs);

    assertThat(k.peakBytes() - before).isEqualTo(64 * 32 * Float.BYTES);
  }

  @Test
  void aTapeKeepsOnlyTheInputsThatGradientsAreComputedFrom() {
    FusedFunction function = k.fuse((t, s) -> List.of(t.get(0).exp().sin().add(t.get(1))));
    Tensor x = vector(0, 0);
    Tensor bias = vector(1, 1);
    try (Tape tape = watching(x, bias)) {
      long before = k.liveTensors();
      Tensor y = function.apply(List.of(x, bias)).get(0);

      assertThat(k.liveTensors() - before).as("the result and x").isEqualTo(2);
      assertValues(tape.gradient(y.sum(), x), Math.cos(1), Math.cos(1));
    }
  }

  @Test
  void mayCallAnotherFusedFunction() {
    FusedFunction outer = k.fuse((t, s) -> List.of(axpy.apply(t, 2).get(0).neg()));

    assertValues(outer.apply(List.of(vector(1, 2), vector(10))).get(0), -12, -14);
  }

  @Test
  void threadsShareOneFunctionWithScalarsOfTheirOwn() {
    List<Tensor> inputs = List.of(k.constant(1, Shape.of(40_000)), k.constant(1, Shape.of()));
    Runnable[] calls = new Runnable[4];
    List<Float> totals = Arrays.asList(new Float[calls.length]);
    Arrays.setAll(
        calls,
        thread ->
            () -> {
              try (Scope unused = k.scope()) {
                float total = 0;
                for (int i = 0; i < 10; i++) {
                  total += axpy.apply(inputs, thread).get(0).mean().toFloat();
                }
                totals.set(thread, total);
              }
            });

    Arrays.stream(calls).parallel().forEach(Runnable::run);

    assertThat(totals).containsExactly(10f, 20f, 30f, 40f);
  }

  @Test
  void aTensorThatEscapesIsRefusedByName() {
    List<Tensor> escaped = new ArrayList<>();
    Tensor x = vector(1);
    k.fuse(
            (t, s) -> {
              escaped.add(t.get(0).exp());
              return escaped;
            })
        .apply(List.of(x));
    Tensor standIn = escaped.get(0);

    assertThatThrownBy(standIn::toDouble)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageStartingWith("toDouble: the tensor has escaped from a fused function");
    assertThatThrownBy(() -> x.add(standIn)).hasMessageStartingWith("add: the tensor has escaped");
    assertRefused((t, s) -> List.of(t.get(0).mul(standIn)), "mul: an operand in a fused function");
    assertThat(standIn).hasToString("Tensor(float64 in a fused function)");
  }

  @Test
  void badCallsNameTheirCause() {
    assertRefused((t, s) -> List.of(), "fuse: the number of the function's results is 0");
    assertRefused((t, s) -> null, "fuse: the function's list of results is null");
    assertRefused((t, s) -> List.of(t.get(0).softmax(0)), "fuse: the function calls softmax");
    assertRefused((t, s) -> List.of(t.get(0).not()), "not: the tensor's dtype is float64");
    assertThatThrownBy(() -> axpy.apply(List.of(), 1))
        .hasMessageStartingWith("fuse: the number of tensors is 0");
    Tensor whole = vector(1).cast(DType.INT32);
    assertThatThrownBy(() -> axpy.apply(List.of(whole, whole), 0.5))
        .hasMessageStartingWith("fuse: the scalar is 0.5");
    whole.close();
    assertThatThrownBy(() -> axpy.apply(List.of(whole, whole), 1))
        .hasMessageStartingWith("fuse: a tensor (int32 [1]) is closed");
  }

  @Test
  void resultsPastTheLimitLeaveNothingBehind() {
    try (Backend small = new TestEngine(true).open(BackendOptions.defaults().withMaxBytes(1000))) {
      Tensor x = small.constant(1, Shape.of(100));
      FusedFunction two = small.fuse((t, s) -> List.of(t.get(0).exp(), t.get(0).neg()));

      assertThatThrownBy(() -> two.apply(List.of(x)))
          .isInstanceOf(MemoryLimitException.class)
          .hasMessageStartingWith("fuse: ");
      assertThat(small.liveBytes()).isEqualTo(x.shape().size() * Float.BYTES);
    }
  }

  private void assertRefused(
      BiFunction<List<Tensor>, List<Tensor>, List<Tensor>> function, String message) {
    assertThatThrownBy(() -> k.fuse(function).apply(List.of(vector(1, 2))))
        .hasMessageStartingWith(message);
  }

  /** Has more elements than a tile. */
  private Tensor operand(DType dtype, int least) {
    return k.randomUniform(Shape.of(2053), least, 6, Seed.of(least)).cast(dtype);
  }

  /** Returns the digests of the results and their gradients, or else the refusal. */
  private List<String> outcome(Function<List<Tensor>, List<Tensor>> function, List<Tensor> inputs) {
    List<Tensor> sources = floatsOf(inputs);
    try (Scope unused = k.scope();
        Tape tape = watching(sources.toArray(Tensor[]::new))) {
      List<Tensor> results = function.apply(inputs);
      List<Tensor> floats = floatsOf(results);
      List<Tensor> upstream = floats.stream().map(y -> y.stopGradient().cos()).toList();
      return Stream.concat(results.stream(), tape.gradients(floats, sources, upstream).stream())
          .map(y -> y.dtype() + " " + y.shape() + " " + digest(y))
          .toList();
    } catch (IllegalArgumentException refusal) {
      return List.of("refused: " + refusal.getMessage());
    }
  }

  private static int digest(Tensor y) {
    return Arrays.hashCode(y.cast(DType.FLOAT64).toDoubleArray());
  }

  private static List<Tensor> floatsOf(List<Tensor> tensors) {
    return tensors.stream().filter(x -> x.dtype().isFloat()).toList();
  }

  private static Tensor call(Method method, List<Tensor> tensors) {
    Class<?>[] types = method.getParameterTypes();
    Object[] arguments =
        IntStream.range(0, types.length)
            .mapToObj(i -> argument(types[i], i + 1, tensors))
            .toArray();
    Tensor receiver = method.getName().equals("where") ? tensors.get(0).gt(0) : tensors.get(0);
    try {
      return (Tensor) method.invoke(receiver, arguments);
    } catch (InvocationTargetException thrown) {
      throw (RuntimeException) thrown.getCause();
    } catch (IllegalAccessException e) {
      throw new LinkageError(method.toString(), e);
    }
  }

  private static Object argument(Class<?> type, int position, List<Tensor> tensors) {
    return switch (type.getSimpleName()) {
      case "Tensor" -> tensors.get(position);
      case "double" -> position * 1.3;
      case "long" -> (long) position;
      case "boolean" -> true;
      default -> DType.FLOAT32;
    };
  }
}
