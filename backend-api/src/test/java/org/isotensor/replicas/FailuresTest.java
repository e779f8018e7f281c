package org.isotensor.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.isotensor.Aggregation.SUM;
import static org.isotensor.Synchronization.ON_READ;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest extends ReplicaTestBase {
  private final Variable w = weight("w", 3);

  @Test
  void aFailedStepChangesNothingAndNamesTheFirstReplicaThatFailed() {
    Variable own = shared(ON_READ, SUM, 10);
    Variable counter =
        store.root().getVariable("counter", VariableSpec.of(vector(0)).withAggregation(SUM));
    step(replica -> own.assignAdd(vector(1)));
    w.accumulateGradient(vector(5));
    long live = k.liveTensors();
    CompletableFuture<Integer> lastFailed = new CompletableFuture<>();
    ReplicaFunction<Double> failing =
        (replica, share) -> {
          own.assignAdd(vector(1));
          counter.assignAdd(vector(1));
          if (replica.number() == 0) {
            return w.value();
          }
          if (replica.number() == 2) {
            lastFailed.complete(2);
          }
          throw new ArithmeticException(replica.number() + " after " + lastFailed.join());
        };

    assertThatThrownBy(() -> replicas.step(SEED, ROWS, failing))
        .isInstanceOfSatisfying(ReplicaException.class, e -> assertThat(e.replica()).isEqualTo(1))
        .hasMessage("step: replica 1 failed: java.lang.ArithmeticException: 1 after 2")
        .hasCauseInstanceOf(ArithmeticException.class);

    assertThat(k.liveTensors()).isEqualTo(live);
    assertThat(own.replicaValues()).map(v -> v.value().toDouble()).containsExactly(11.0, 1.0, 1.0);
    assertValues(counter.value(), 0);
    assertValues(w.gradient(), 5);
  }

  @Test
  void theLossMustBeOneFloatOfThisBackend() {
    Map.<String, Supplier<Tensor>>of(
            "the loss is float64 [2], expected one float element", () -> vector(1, 2),
            "the loss is int32 []", () -> k.constant(1, Shape.of(), DType.INT32),
            "the loss is null", () -> null)
        .forEach(
            (message, loss) ->
                assertThatThrownBy(() -> replicas.step(SEED, ROWS, (replica, share) -> loss.get()))
                    .isInstanceOf(ReplicaException.class)
                    .hasMessageContaining(message));
  }

  @Test
  void whatAllReplicasShareCannotBeChangedFromOne() {
    Map.<String, Runnable>of(
            "gradient",
            w::gradient,
            "accumulateGradient",
            () -> w.accumulateGradient(vector(1)),
            "resetGradient",
            w::resetGradient,
            "setTrainable",
            () -> w.setTrainable(false),
            "createVariable",
            () -> k.createVariable(vector(1)),
            "declareVariable",
            () -> store.root().getVariable("new", Shape.of(1)),
            "replicaValues",
            w::replicaValues,
            "close",
            store::close,
            "backward",
            this::backward)
        .forEach(
            (op, call) ->
                assertRefused(replica -> call.run())
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageStartingWith(op + ": not allowed inside a replica; "));
    assertRefused(replica -> replica.variables().getVariable("new", Shape.of(1)))
        .hasMessageContaining("REUSE_ONLY");
    assertThat(store.paths()).containsExactly("w");
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, Double.NaN, 1e39, 1e-39})
  void aWeightMustBeAFloat32ThatIsNotNegative(double weight) {
    assertRefused(replica -> replica.setWeight(weight))
        .hasMessageStartingWith("setWeight: weight is " + weight);
  }

  @Test
  void aVariableOutsideTheStoreMustBeFrozenAndCanOnlyBeRead() {
    Variable stranger = variable(2);
    assertRefused(replica -> stranger.value())
        .hasMessageEndingWith(
            "is not in the step's store, and so can have no gradient; add it, or freeze it");

    stranger.setTrainable(false);

    step(replica -> assertValues(stranger.value(), 2));
    assertRefused(replica -> stranger.assign(vector(1)))
        .hasMessageContaining("cannot be updated in a replica");
  }

  @Test
  void aVariableWithoutAValueCanBeNeitherReadNorUpdated() {
    Variable v = store.add("v", k.declareVariable(Shape.of(1), DType.FLOAT64, "v", ON_READ, SUM));

    assertRefused(replica -> v.value()).hasMessageContaining("is not initialized");
    assertRefused(replica -> v.assign(vector(1))).hasMessageContaining("is not initialized");
  }

  @Test
  void aScopeOrATapeThatIsLeftOpenIsRefusedAndSpoilsNoLaterStep() {
    try (Replicas oneThread = Replicas.onThreads(store, 3, 1)) {
      assertThatThrownBy(() -> oneThread.step(SEED, ROWS, doing(replica -> k.scope())))
          .hasMessageEndingWith("left a scope open");
      assertThatThrownBy(() -> oneThread.step(SEED, ROWS, doing(replica -> k.tape())))
          .hasMessageEndingWith("left a tape open");
      long live = k.liveTensors();

      oneThread.step(SEED, ROWS, (replica, share) -> w.value().square());

      assertThat(k.liveTensors()).as("only the gradient is new").isEqualTo(live + 1);
    }
  }

  @Test
  void stepsDoNotNest() {
    try (VariableStore other = VariableStore.create(k, SEED);
        Replicas inner = Replicas.onThreads(other, 1, 1)) {
      for (Replicas nested : List.of(replicas, inner)) {
        assertRefused(replica -> nested.step(SEED, ROWS, doing(unused -> {})))
            .hasMessage("step: called inside a replica, but steps do not nest");
      }
    }
  }

  @Test
  void aStoreHasOneStepAtATime() {
    CompletableFuture<Integer> started = new CompletableFuture<>();
    CompletableFuture<Integer> mayEnd = new CompletableFuture<>();
    CompletableFuture<Void> first =
        CompletableFuture.runAsync(
            () ->
                step(
                    replica -> {
                      started.complete(0);
                      mayEnd.join();
                    }));
    started.join();

    try (Replicas second = Replicas.onThreads(store, 2, 1)) {
      try {
        assertThatIllegalStateException()
            .isThrownBy(() -> second.step(SEED, ROWS, doing(replica -> {})))
            .withMessageStartingWith("step: the store is in the middle of another step");
      } finally {
        mayEnd.complete(0);
        first.join();
      }
      assertThat(second.step(SEED, ROWS, (replica, share) -> w.value())).isEqualTo(3);
    }
  }

  @Test
  void anInterruptReachesTheReplicasAndCancelsTheStep() {
    Thread caller = Thread.currentThread();
    AtomicInteger calls = new AtomicInteger();
    ReplicaFunction<Double> blocking =
        (replica, share) -> {
          if (calls.incrementAndGet() == 2) {
            caller.interrupt();
          }
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
          return w.value();
        };

    assertThatThrownBy(() -> replicas.step(SEED, ROWS, blocking))
        .isInstanceOf(CancellationException.class);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(calls).hasValue(2);
    assertValues(w.gradient(), 0);
    step(replica -> assertThat(Thread.currentThread().isInterrupted()).isFalse());
  }

  @Test
  void closedReplicasAndAClosedStoreRefuseAStep() {
    replicas.close();
    assertThatIllegalStateException()
        .isThrownBy(() -> step(replica -> {}))
        .withMessage("step: the replicas are closed");

    try (Replicas open = Replicas.onThreads(store, 2, 1)) {
      store.close();
      assertThatIllegalStateException()
          .isThrownBy(() -> open.step(SEED, ROWS, doing(replica -> {})))
          .withMessageEndingWith("the store is closed");
    }
  }

  private void backward() {
    try (Tape tape = k.tape()) {
      tape.backward(w.value());
    }
  }
}
