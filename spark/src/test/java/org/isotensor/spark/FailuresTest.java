package org.isotensor.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.TaskCompletionListener;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.replicas.ReplicaException;
import org.isotensor.replicas.ReplicaFunction;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** A task that fails is repeated without a trace, and a step that fails says why. */
class FailuresTest extends OnLocalSpark {
  private static final Seed SEED = Seed.of(0);
  private static final List<Long> ROWS = Model.batch(0);
  private static final Set<Backend> EXECUTORS = ConcurrentHashMap.newKeySet();
  private static final AtomicInteger CALLS = new AtomicInteger();
  private static final AtomicReference<Thread> DRIVER = new AtomicReference<>();

  @Test
  void repeatedTasksChangeNoBitAndCountNothingTwice() {
    CALLS.set(0);
    // Replicas 5 and 7 end their tasks, and 5 runs after its task has written the sum of 3.
    ReplicaFunction<Long> flaky =
        (replica, share) -> {
          CALLS.incrementAndGet();
          Tensor loss = Model.loss(replica, share);
          if (Set.of(5, 7).contains(replica.number()) && TaskContext.get().attemptNumber() == 0) {
            throw new IllegalStateException("only the first time");
          }
          return loss;
        };
    assertThat(model.train(0, 2, (seed, rows) -> replicas.step(seed, rows, flaky)))
        .isEqualTo(Model.onThreads(8, 2));
    assertThat(CALLS).hasValue(2 * (8 + 5));
    assertThat(model.store.get("rows").value().toLong()).isEqualTo(2 * Model.BATCH);
  }

  @Test
  void aFailingFunctionIsNamedWithItsReplica() {
    ReplicaFunction<Long> failing =
        (replica, share) -> {
          EXECUTORS.add(replica.backend());
          Tensor loss = Model.loss(replica, share);
          if (replica.number() == 5) {
            throw new ArithmeticException("a bad row");
          }
          return loss;
        };
    assertRefused(() -> replicas.step(SEED, ROWS, failing))
        .isInstanceOfSatisfying(ReplicaException.class, e -> assertThat(e.replica()).isEqualTo(5))
        .hasMessage("step: replica 5 failed: java.lang.ArithmeticException: a bad row")
        .hasCauseInstanceOf(ArithmeticException.class);
    assertThat(EXECUTORS).hasSize(1);
    Await.until("the tasks have freed all", () -> EXECUTORS.iterator().next().liveTensors() == 0);
    assertThat(model.train(0, 1, (seed, rows) -> replicas.step(seed, rows, Model::loss)))
        .isEqualTo(Model.onThreads(8, 1));
  }

  @Test
  void whatAFunctionCapturedIsNamed() {
    Variable variable = model.store.get("hidden");
    VariableStore store = model.store;
    Backend backend = model.backend;
    Tensor tensor = variable.value();
    assertCaptures(
        (r, share) -> variable.value().sum(), "Variable", "hidden", "replica.variables()");
    assertCaptures((r, share) -> store.get("bias").value().sum(), "a VariableStore");
    assertCaptures(
        (r, share) -> backend.constant(0, r.variables().getVariable("rows").shape()),
        "replica.backend()");
    assertCaptures((r, share) -> tensor.sum(), "a Tensor");
    assertCaptures((r, share) -> model.store.get("bias").value().sum(), getClass().getName());

    JavaRDD<Long> rows = spark.parallelize(ROWS);
    assertRefused(() -> replicas.step(SEED, rows, row -> row + tensor.shape().size(), Model::loss))
        .hasMessageStartingWith("step: key cannot be serialized");
    assertRefused(() -> replicas.withEngines(executor -> backend.name()))
        .hasMessageStartingWith("withEngines: engines cannot be serialized");
  }

  @Test
  void aRowThatCannotBeSerializedIsNamed() {
    assertRefused(
            () -> replicas.step(SEED, List.of(new Object()), (r, share) -> Model.loss(r, ROWS)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("step: a row cannot be serialized", "java.lang.Object");
  }

  @Test
  void aFailingKeyIsNamed() {
    JavaRDD<Long> rows = spark.parallelize(ROWS);
    assertRefused(() -> replicas.step(SEED, rows, row -> 1 / row, Model::loss))
        .hasMessage("step: Spark gave up: java.lang.ArithmeticException: / by zero")
        .hasCauseInstanceOf(SparkException.class);
  }

  @Test
  void aMissingEngineIsNamedWithItsExecutor() {
    assertRefused(() -> replicas.withEngines(executor -> "nd4j").step(SEED, ROWS, Model::loss))
        .isInstanceOf(BackendException.class)
        .hasMessageStartingWith("step: executor driver cannot open its engine")
        .hasMessageContaining("org.isotensor:backend-nd4j");

    System.setProperty("isotensor.backend", "tensorflow");
    try {
      assertRefused(() -> replicas.step(SEED, ROWS, Model::loss))
          .hasMessageContaining("org.isotensor:backend-tensorflow");
    } finally {
      System.clearProperty("isotensor.backend");
    }
  }

  @Test
  void aDriverWithoutRoomForTheSumKeepsNoneOfIt() {
    try (Backend tight = Backends.open("java", BackendOptions.defaults().withMaxBytes(14_000))) {
      VariableStore store = VariableStore.create(tight, SEED);
      store.root().getVariable("a", Shape.of(1000));
      store.root().getVariable("b", Shape.of(1000));
      ReplicaFunction<Long> sum =
          (r, share) ->
              r.variables()
                  .getVariable("a")
                  .value()
                  .add(r.variables().getVariable("b").value())
                  .sum();
      assertThatThrownBy(() -> SparkReplicas.of(spark, store, 2).step(SEED, ROWS, sum))
          .isInstanceOf(MemoryLimitException.class);
      assertThat(tight.liveBytes()).isEqualTo(8000);
    }
  }

  @Test
  void aChunkIsNeverTakenForAnother() {
    byte[] bytes = {7};
    Results results =
        new Results(
            spark.parallelizePairs(List.of(new Tuple2<>(0L, bytes), new Tuple2<>(2L, bytes)), 3),
            1);
    assertThat(results.take(0)).isEqualTo(bytes);
    assertThatIllegalStateException()
        .isThrownBy(() -> results.take(1))
        .withMessageContaining("a replica used other variables when Spark ran it again");
  }

  @Test
  void anInterruptCancelsTheTasks() {
    CALLS.set(0);
    DRIVER.set(Thread.currentThread());
    ReplicaFunction<Long> interrupting =
        (replica, share) -> {
          DRIVER.get().interrupt();
          Await.until("the task is killed", TaskContext.get()::isInterrupted);
          TaskContext.get()
              .addTaskCompletionListener((TaskCompletionListener) task -> DRIVER.set(null));
          CALLS.incrementAndGet();
          return Model.loss(replica, share);
        };
    assertRefused(() -> replicas.withTasks(1).step(SEED, ROWS, interrupting))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    Await.until("the task ends", () -> DRIVER.get() == null);
    assertThat(CALLS).hasValue(1);
  }

  @Test
  void badArgumentsAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SparkReplicas.of(spark, model.store, 0))
        .withMessage("of: count is 0, expected 1 or more");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> replicas.withTasks(0))
        .withMessage("withTasks: tasks is 0, expected 1 or more");
    assertThatNullPointerException()
        .isThrownBy(() -> replicas.step(SEED, ROWS, null))
        .withMessage("step: function is null");
    replicas.close();
    assertThatIllegalStateException()
        .isThrownBy(() -> replicas.step(SEED, ROWS, Model::loss))
        .withMessage("step: the replicas are closed");
  }

  private void assertCaptures(ReplicaFunction<Long> function, String... words) {
    assertRefused(() -> replicas.step(SEED, ROWS, function))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(
            "step: function cannot be serialized for the executors: it captures")
        .hasMessageContainingAll(words);
  }

  /** Asserts that a call throws, changes nothing and leaves nothing on the driver's backend. */
  private AbstractThrowableAssert<?, ?> assertRefused(ThrowingCallable call) {
    String state = Model.stateOf(model.store);
    long tensors = model.backend.liveTensors();
    AbstractThrowableAssert<?, ?> thrown = assertThatThrownBy(call);
    assertThat(Model.stateOf(model.store)).isEqualTo(state);
    assertThat(model.backend.liveTensors()).isEqualTo(tensors);
    return thrown;
  }
}
