package org.isotensor.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Placement;
import org.isotensor.Shape;
import org.isotensor.TestEngine;
import org.isotensor.spi.Kernels;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LaunchTest {
  private static final Shape PAIR = Shape.of(2);
  private static final Shape TRIPLE = Shape.of(3);

  private final TestEngine engine = new TestEngine(false);
  private final Backend k = engine.open(BackendOptions.defaults().withMaxBytes(40));
  private final Core core = ((Core.Holder) k).core();
  private final Launch floats = new Launch(core, "both", DType.FLOAT32, PAIR, PAIR);
  private final Launch longs = new Launch(core, "both", DType.INT64, TRIPLE, TRIPLE);

  @AfterEach
  void nothingIsLeft() {
    try (k) {
      assertThat(k.liveBytes()).isZero();
      assertThat(engine.live).hasValue(0);
    }
  }

  @Test
  void severalResultsComeFromWhoeverTakesTheCallAndLiveApart() {
    List<Value> results = floats.runWith(List.of(longs), pins -> this::onHostOnly);

    assertThat(results).extracting(Value::placement).containsOnly(Optional.of(Placement.HOST));
    assertThat(results.get(0).toFloatArray()).containsExactly(1, 1);
    results.get(0).close();
    assertThat(k.liveBytes()).isEqualTo(24);
    assertThat(results.get(1).toLongArray()).containsExactly(2, 2, 2);
    results.get(1).close();
  }

  @Test
  void theEngineIsAskedFirstUnlessTheCallIsKeptFromIt() {
    Launch.Binding<List<Object>> anywhere = pins -> kernels -> onHostOnly(core.host);
    for (boolean offered : new boolean[] {true, false}) {
      List<Value> results = floats.offeredIf(offered).runWith(List.of(longs), anywhere);

      assertThat(results.get(1).placement()).contains(offered ? Placement.ENGINE : Placement.HOST);
      results.forEach(Value::close);
    }
  }

  @Test
  void noKernelRunsUnlessEveryResultFits() {
    assertThatThrownBy(() -> floats.runWith(List.of(longs, longs), pins -> this::onHostOnly))
        .isInstanceOf(MemoryLimitException.class)
        .hasMessageStartingWith("both: the result needs 24 bytes with 32 live");
  }

  @Test
  void aKernelThatThrowsLeavesNoResult() {
    Launch.Call<List<Object>> failing =
        kernels -> {
          throw new ArithmeticException();
        };
    assertThatThrownBy(() -> floats.runWith(List.of(longs), pins -> failing))
        .isInstanceOf(ArithmeticException.class);
  }

  private List<Object> onHostOnly(Kernels<Object> kernels) {
    Object first = kernels.constant(DType.FLOAT32, PAIR, 1f);
    return first == null ? null : List.of(first, kernels.constant(DType.INT64, TRIPLE, 2L));
  }
}
