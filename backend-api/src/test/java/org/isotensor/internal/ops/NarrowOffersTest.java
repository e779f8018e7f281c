package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT8;
import static org.isotensor.internal.ops.NarrowDraws.assertRoundedWithin;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.QuantizedWeights;
import org.isotensor.Sampler;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.Variable;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.spi.Engine;
import org.isotensor.spi.EngineSampler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An engine that opts in to narrow dtypes gets them only to store, and in narrowLinear. */
class NarrowOffersTest {
  private static final Set<String> STORING = Set.of("allocate", "reshape", "variable");
  private static final Seed SEED = Seed.of(6);

  private final Recorder recorder = new Recorder();

  @ParameterizedTest
  @CsvSource({"BFLOAT16, false", "FLOAT16, true", "UINT8, false"})
  void noKernelGetsANarrowDType(DType dtype, boolean reproducible) {
    try (Backend k = recorder.open(BackendOptions.defaults().withReproducible(reproducible));
        Scope scope = k.scope()) {
      Tensor a = k.random(Distribution.poisson(9), NarrowCalls.SHAPE, dtype, SEED);
      Tensor b = k.random(Distribution.bernoulli(0.5), NarrowCalls.SHAPE, dtype, SEED).add(1);
      (dtype.isFloat() ? NarrowCalls.OF_FLOATS : NarrowCalls.OF_NUMBERS)
          .values()
          .forEach(call -> runWithGradients(call, a, b));
      List.of(DType.values()).forEach(other -> a.cast(other).cast(dtype).digest());
      try (Variable variable = k.createVariable(a)) {
        variable.assignAdd(b);
        variable.assign(variable.value().flip(0));
      }
      assertThat(k.placements()).isNotEmpty();
    }
    assertThat(recorder.called).contains("sum", "matmul", "gather", "cast");
    recorder.gotNarrow.remove("narrowLinear");
    assertThat(recorder.gotNarrow).contains("allocate").isSubsetOf(STORING);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyNarrowLinearGetsTheNarrowHalfOfAMixedProduct(boolean reproducible) {
    try (Backend k = recorder.open(BackendOptions.defaults().withReproducible(reproducible));
        Scope scope = k.scope()) {
      Tensor weights = k.randomNormal(Shape.of(64, 64), 0, 1, SEED);
      for (long rows : new long[] {1, 300}) {
        Tensor x = k.constant(1, Shape.of(rows, 64));
        runWithGradients(Tensor::linear, x, weights.cast(BFLOAT16));
        runWithGradients((a, b) -> b.matmul(a.transpose()), x, weights.cast(BFLOAT16));
        runWithGradients((a, b) -> a.linear(QuantizedWeights.quantize(b)), x, weights);
      }
    }
    assertThat(recorder.gotNarrow.remove("narrowLinear")).isEqualTo(!reproducible);
    assertThat(recorder.gotNarrow).contains("allocate").isSubsetOf(STORING);
  }

  @Test
  void anEnginesSamplerDrawsInFloat32AndTheBoundsAreKept() {
    Shape shape = Shape.of(70_000);
    try (Backend k = recorder.open(BackendOptions.defaults().withSampler(Sampler.ENGINE));
        Scope scope = k.scope()) {
      Distribution uniform = Distribution.uniform(-1, 1);
      Tensor narrow = k.random(uniform, shape, BFLOAT16, SEED);
      assertThat(k.liveBytes()).isEqualTo(2 * shape.size());
      assertRoundedWithin(narrow, k.random(uniform, shape, FLOAT32, SEED), x -> x < 1);

      Distribution normal = Distribution.normal(3, 2);
      Tensor wide = k.random(normal, shape, FLOAT32, SEED);
      assertRoundedWithin(k.random(normal, shape, DType.FLOAT16, SEED), wide, x -> true);

      Distribution coin = Distribution.bernoulli(0.3);
      Tensor flips = k.random(coin, shape, DType.BOOL, SEED);
      assertRoundedWithin(k.random(coin, shape, INT8, SEED), flips, x -> true);
    }
    assertThat(recorder.called).contains("uniform", "normal");
    assertThat(recorder.gotNarrow).contains("allocate").isSubsetOf(STORING);
  }

  private static void runWithGradients(BinaryOperator<Tensor> call, Tensor a, Tensor b) {
    if (!a.dtype().isFloat()) {
      call.apply(a, b).digest();
      return;
    }
    try (Tape tape = a.backend().tape()) {
      tape.watch(a);
      tape.watch(b);
      Tensor y = call.apply(a, b);
      y.digest();
      if (y.dtype().isFloat()) {
        tape.gradients(List.of(y), List.of(a, b), List.of(y)).forEach(Tensor::digest);
      }
    }
  }

  /** An engine that has every kernel and declines each call, and whose sampler counts upwards. */
  private static final class Recorder implements InvocationHandler {
    final Set<String> called = ConcurrentHashMap.newKeySet();
    final Set<String> gotNarrow = ConcurrentHashMap.newKeySet();
    private final TestEngine memory = new TestEngine(false);

    Backend open(BackendOptions options) {
      Class<?>[] types = {Engine.class, EngineSampler.class};
      Object engine = Proxy.newProxyInstance(getClass().getClassLoader(), types, this);
      return TestEngine.open(options, unused -> (Engine<?>) engine);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
      called.add(method.getName());
      // Operands, and the lists and records that hold them, show their dtypes in their text.
      if (Arrays.toString(arguments).matches("(?s).*(float16|int8).*")) {
        gotNarrow.add(method.getName());
      }
      return switch (method.getName()) {
        case "sampler" -> Optional.of(proxy);
        case "reproducibleKernels" -> proxy;
        case "uniform", "normal" -> fractions((DType) arguments[0], (Shape) arguments[1]);
        default -> method.invoke(memory, arguments);
      };
    }

    private Object fractions(DType dtype, Shape shape) {
      Object array = memory.allocate(dtype, shape);
      for (int i = 0; i < shape.size(); i++) {
        Array.setFloat(array, i, (float) i / (float) shape.size());
      }
      return array;
    }
  }
}
