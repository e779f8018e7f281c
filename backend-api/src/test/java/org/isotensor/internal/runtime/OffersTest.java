package org.isotensor.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.Placement;
import org.isotensor.Sampler;
import org.isotensor.Shape;
import org.isotensor.TestEngine;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.junit.jupiter.api.Test;

class OffersTest {
  private static final BackendOptions REPRODUCIBLE =
      BackendOptions.defaults().withReproducible(true);

  private final Set<String> offeredFloats = new TreeSet<>();
  private final Set<String> offeredOthers = new TreeSet<>();

  @Test
  void inReproducibleModeAnEngineOnlyCopiesFloats() {
    runEveryKernel(REPRODUCIBLE);

    assertThat(offeredFloats)
        .containsExactly("broadcast", "concat", "constant", "flip", "gather", "slice", "transpose");
    assertThat(offeredOthers)
        .contains("unary", "binary", "compare", "cast", "sum", "argsort", "matmul", "scatterAdd");
  }

  @Test
  void otherwiseItIsOfferedTheirArithmeticToo() {
    runEveryKernel(BackendOptions.defaults());

    assertThat(offeredFloats).contains("binary", "compare", "cast", "matmul", "attention");
  }

  @Test
  void declaredKernelsRunInReproducibleModeAlone() {
    try (Backend on = new DeclaresFloat32Negation().open(REPRODUCIBLE);
        Backend off = new DeclaresFloat32Negation().open()) {
      assertThat(on.placements().get("neg"))
          .containsAllEntriesOf(
              Map.of(DType.FLOAT32, Placement.ENGINE, DType.FLOAT64, Placement.HOST));
      assertThat(on.constant(2, Shape.of(2)).neg().toFloatArray()).containsExactly(-2, -2);
      assertThat(off.placements().get("neg").values()).containsOnly(Placement.HOST);
    }
  }

  @Test
  void reproducibleModeRefusesAnEnginesOwnSampler() {
    assertThatThrownBy(() -> new TestEngine(true).open(REPRODUCIBLE.withSampler(Sampler.ENGINE)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("open", "sampler", "reproducible");
  }

  private void runEveryKernel(BackendOptions options) {
    TestEngine plain = new TestEngine(true);
    Engine<?> listening =
        (Engine<?>)
            Proxy.newProxyInstance(
                Engine.class.getClassLoader(),
                new Class<?>[] {Engine.class},
                (proxy, method, arguments) -> {
                  if (method.getDeclaringClass().isAssignableFrom(Kernels.class)) {
                    boolean isOfALayer = method.getDeclaringClass() != Kernels.class;
                    boolean hasFloats =
                        isOfALayer || Arrays.stream(arguments).anyMatch(OffersTest::hasFloats);
                    (hasFloats ? offeredFloats : offeredOthers).add(method.getName());
                  }
                  return method.invoke(plain, arguments);
                });
    try (Backend k = TestEngine.open(options, unused -> listening)) {
      k.placements();
    }
  }

  private static boolean hasFloats(Object argument) {
    if (argument instanceof List<?> list) {
      return list.stream().anyMatch(OffersTest::hasFloats);
    }
    Object dtype = argument instanceof Operand<?> operand ? operand.dtype() : argument;
    return dtype instanceof DType type && type.isFloat();
  }

  private static final class DeclaresFloat32Negation extends TestEngine {
    DeclaresFloat32Negation() {
      super(true);
    }

    @Override
    public Kernels<Object> reproducibleKernels() {
      return new Kernels<>() {
        @Override
        public Object unary(UnaryOp op, Operand<Object> x) {
          if (op != UnaryOp.NEG || !(x.handle() instanceof float[] in)) {
            return null;
          }
          float[] out = (float[]) allocate(x.dtype(), x.shape());
          for (int i = 0; i < out.length; i++) {
            out[i] = -in[i];
          }
          return out;
        }
      };
    }
  }
}
