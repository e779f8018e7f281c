package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.Placement;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.junit.jupiter.api.Test;

/** Holds what follows from the operations' definitions to the SPI. */
class DefinitionsTest {
  @Test
  void placementsOfferEveryKernelAndEveryFunctionToTheEngine() {
    Set<Object> offered = new HashSet<>();
    TestEngine plain = new TestEngine(true);
    Engine<?> listening =
        (Engine<?>)
            Proxy.newProxyInstance(
                Engine.class.getClassLoader(),
                new Class<?>[] {Engine.class},
                (proxy, method, arguments) -> {
                  offered.add(method);
                  offered.add(arguments == null ? method : arguments[0]);
                  return method.invoke(plain, arguments);
                });
    try (Backend k = TestEngine.open(BackendOptions.defaults(), options -> listening)) {
      Map<String, Map<DType, Placement>> placements = k.placements();

      assertThat(offered)
          .containsAll(List.<Method>of(Kernels.class.getMethods()))
          .containsAll(EnumSet.allOf(UnaryOp.class))
          .containsAll(EnumSet.allOf(BinaryOp.class))
          .containsAll(EnumSet.allOf(Comparison.class))
          .containsAll(EnumSet.allOf(Extreme.class))
          .contains(ElementFunction.of("expm1"), ElementFunction.of("atan2"));
      assertThat(placements.get("floorDiv").keySet()).hasSize(8).doesNotContain(DType.BOOL);
      assertThat(placements.get("sum").keySet())
          .containsOnly(DType.FLOAT32, DType.FLOAT64, DType.FLOAT16, DType.BFLOAT16, DType.INT64);
      assertThat(placements.get("log2").values()).hasSize(4).containsOnly(Placement.HOST);
      assertThat(placements.get("softmax").values()).containsOnly(Placement.HOST);
      assertThat(placements.get("conv2d").values()).containsOnly(Placement.HOST);
      assertThat(k.liveTensors()).isZero();
    }
  }

  @Test
  void anEngineTakesTheNamedFunctionsThatItKnowsAndLeavesTheRest() {
    TestEngine knowsOne =
        new TestEngine(true) {
          @Override
          public Object elementwise(
              ElementFunction function, List<Operand<Object>> operands, Shape result) {
            if (!function.name().equals("atan2") || operands.get(0).dtype() != DType.FLOAT32) {
              return null;
            }
            float[] marked = (float[]) allocate(DType.FLOAT32, result);
            Arrays.fill(
                marked, operands.get(0).shape().size() * 10f + operands.get(1).shape().size());
            return marked;
          }
        };
    try (Backend k = knowsOne.open()) {
      Tensor x = k.constant(4, Shape.of(2));

      assertThat(x.atan2(1).toFloatArray()).containsExactly(21, 21);
      assertThat(x.rsqrt().toFloatArray()).containsExactly(0.5f, 0.5f);
      assertThat(k.placements().get("atan2"))
          .isEqualTo(
              Map.of(
                  DType.FLOAT32,
                  Placement.ENGINE,
                  DType.FLOAT64,
                  Placement.HOST,
                  DType.FLOAT16,
                  Placement.HOST,
                  DType.BFLOAT16,
                  Placement.HOST));
    }
  }

  @Test
  void log2OfAPowerOfTwoIsWhole() {
    try (Backend k = TestEngine.openPlain()) {
      double[] exponents = IntStream.rangeClosed(-1022, 1023).asDoubleStream().toArray();
      double[] powers = Arrays.stream(exponents).map(n -> Math.scalb(1.0, (int) n)).toArray();

      assertThat(k.tensor(powers, Shape.of(powers.length)).log2().toDoubleArray())
          .isEqualTo(exponents);
    }
  }
}
