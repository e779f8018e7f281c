package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.ElementSink;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.Chunk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An interrupt fails the load of its own thread, and no other. */
class InterruptTest extends WeightsTestBase {
  private Path save(double value, long size) {
    Path file = dir.resolve("model");
    try (Tensor w = k.constant(value, Shape.of(size));
        Tensor small = k.constant(value, Shape.of())) {
      Safetensors.save(file, Map.of("w", w, "small", small));
    }
    return file;
  }

  private void loadInterrupted(Weights weights, Path file) {
    Runnable load =
        () -> {
          Thread.currentThread().interrupt();
          assertRefused(file, () -> weights.load("small", k), "interrupted");
          assertThat(Thread.interrupted()).isTrue();
        };
    CompletableFuture.runAsync(load, work -> new Thread(work).start()).join();
  }

  /** Returns a backend that only makes tensors, and runs an action before it takes each piece. */
  @SuppressWarnings("unchecked")
  private Backend beforeEachPiece(Runnable action) {
    return (Backend)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Backend.class},
            (proxy, tensorFrom, arguments) ->
                k.tensorFrom(
                    (Shape) arguments[0],
                    (DType) arguments[1],
                    sink ->
                        ((Consumer<ElementSink>) arguments[2])
                            .accept(
                                piece -> {
                                  action.run();
                                  sink.put(piece);
                                })));
  }

  /** With fewer pieces than are read ahead, and with more. */
  @ParameterizedTest
  @ValueSource(ints = {2, 6})
  void aLoadUnderWayGoesOn(int pieces) {
    Path file = save(3, pieces * (Chunk.BYTES / 4L));
    try (Weights weights = Weights.open(file);
        Tensor w = weights.load("w", beforeEachPiece(() -> loadInterrupted(weights, file)))) {
      assertThat(values(w.min())).containsExactly(3);
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "an open file cannot be replaced")
  void laterLoadsGetTheFileThatWasOpened() {
    Path file = save(1, 2);
    try (Weights weights = Weights.open(file)) {
      loadInterrupted(weights, file);
      assertThat(values(weights.load("w", k))).containsExactly(1, 1);
      save(2, 2);
      assertThat(values(weights.load("w", k))).containsExactly(1, 1);
    }
  }
}
