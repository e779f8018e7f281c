package org.isotensor.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.isotensor.Aggregation.MEAN;
import static org.isotensor.Aggregation.ONLY_FIRST_REPLICA;
import static org.isotensor.Aggregation.SUM;
import static org.isotensor.Synchronization.ON_READ;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManager;
import org.isotensor.Aggregation;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replica;
import org.isotensor.replicas.ReplicaException;
import org.isotensor.replicas.ReplicaFunction;
import org.isotensor.replicas.Replicas;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;
import scala.jdk.javaapi.CollectionConverters;

/** What travels, with the strictest Kryo and with limits far below the size of the model. */
class TrafficTest extends OnLocalSpark {
  private static final int LIMIT = 1 << 20;
  private static final Shape LARGE = Shape.of(3, 250_001);

  @Override
  SparkConf conf() {
    return Contexts.local()
        .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        .set("spark.kryo.registrationRequired", "true")
        .set("spark.kryoserializer.buffer.max", "1m")
        .set("spark.cleaner.referenceTracking", "false") // Only a step may free its broadcasts.
        .set("spark.rpc.message.maxSize", "1")
        .set("spark.driver.maxResultSize", Integer.toString(LIMIT));
  }

  @Test
  void kryoGivesTheSameBits() {
    model.train(0, 1, (seed, rows) -> replicas.step(seed, rows, Model::loss));
    Model.Stepper onRdd =
        (seed, rows) ->
            replicas.step(seed, spark.parallelize(new ArrayList<>(rows)), row -> row, Model::loss);
    assertThat(model.train(1, 2, onRdd)).isEqualTo(Model.onThreads(8, 2));
  }

  @Test
  void aModelAboveSparksLimitsArrivesOnceForAnyNumberOfReplicas() throws TimeoutException {
    TaskLog few = stepOnLargeStore(2);
    TaskLog many = stepOnLargeStore(12);
    long gradient = LARGE.size() * Float.BYTES;
    assertThat(gradient).isGreaterThan(2 * LIMIT);
    assertThat(many.bytesShuffled()).isGreaterThan(5 * few.bytesShuffled());
    assertThat(few.bytesToDriver()).isBetween(gradient, gradient * 11 / 10);
    assertThat(many.bytesToDriver()).isBetween(gradient, gradient * 11 / 10);
  }

  @Test
  void aSmallStepIsOneJobOfTwoStages() throws TimeoutException {
    TaskLog log = TaskLog.of(spark, () -> replicas.step(Seed.of(0), Model.batch(0), Model::loss));
    assertThat(log.jobs).hasSize(1);
    assertThat(log.stages()).isEqualTo(2);
    assertThat(log.tasks).hasSize(3 + 1);
  }

  @Test
  void theBroadcastsLastAsLongAsTheirStep() {
    ReplicaFunction<Long> watching =
        (replica, share) -> {
          assertThat(holdsAParcel()).isTrue();
          return share.contains(0L) ? Model.loss(replica, share) : null;
        };
    replicas.step(Seed.of(0), List.of(0L), watching);
    Await.until("a good step's are gone", () -> !holdsAParcel());
    assertThatThrownBy(() -> replicas.step(Seed.of(0), List.of(1L), watching))
        .isInstanceOf(ReplicaException.class);
    Await.until("a failed step's are gone", () -> !holdsAParcel());
  }

  @Test
  void everyDtypeAndKindOfUpdateTravels() {
    VariableStore here = everyKind();
    VariableStore there = everyKind();
    try (Replicas threads = Replicas.onThreads(here, 5, 1)) {
      for (Replicas each : List.of(threads, SparkReplicas.of(spark, there, 5))) {
        each.step(Seed.of(0), Model.batch(0), TrafficTest::updateEach);
        each.step(Seed.of(1), Model.batch(1), TrafficTest::updateEach);
      }
    }
    assertThat(Model.stateOf(there))
        .isEqualTo(Model.stateOf(here))
        .isNotEqualTo(Model.stateOf(everyKind()));
  }

  @Test
  void aStoreMayBeEmpty() {
    VariableStore empty = VariableStore.create(model.backend, Seed.of(0));
    double loss =
        SparkReplicas.of(spark, empty, 2)
            .step(
                Seed.of(0),
                List.of(1, 3),
                (r, rows) -> r.backend().constant(rows.get(0), Shape.of()));
    assertThat(loss).isEqualTo(2);
  }

  /** Runs each replica in a task of its own, and compares the result with that on threads. */
  private TaskLog stepOnLargeStore(int count) throws TimeoutException {
    try (VariableStore here = largeStore();
        VariableStore there = largeStore();
        Replicas threads = Replicas.onThreads(here, count, 1)) {
      Replicas tasks = SparkReplicas.of(spark, there, count).withTasks(count);
      threads.step(Seed.of(0), Model.batch(0), TrafficTest::noisyLoss);
      TaskLog log =
          TaskLog.of(spark, () -> tasks.step(Seed.of(0), Model.batch(0), TrafficTest::noisyLoss));
      assertThat(Model.stateOf(there)).isEqualTo(Model.stateOf(here));
      return log;
    }
  }

  /** Each of Spark's own broadcasts is a single array. */
  private static boolean holdsAParcel() {
    BlockManager blocks = SparkEnv.get().blockManager();
    return CollectionConverters.asJava(blocks.getMatchingBlockIds(BlockId::isBroadcast)).stream()
        .filter(id -> !id.name().contains("piece"))
        .map(id -> blocks.memoryStore().getValues(id))
        .anyMatch(values -> values.isDefined() && values.get().next() instanceof byte[][]);
  }

  private VariableStore largeStore() {
    VariableStore store = VariableStore.create(model.backend, Seed.of(0));
    store.root().getVariable("w", LARGE);
    return store;
  }

  private static Tensor noisyLoss(Replica replica, List<Long> share) {
    Tensor w = replica.variables().getVariable("w").value();
    return w.mul(w).sum().mul(Math.sqrt(2.0 + share.get(0)));
  }

  private VariableStore everyKind() {
    VariableStore store = VariableStore.create(model.backend, Seed.of(0));
    for (DType dtype : model.backend.dtypes()) {
      VariableScope scope = store.scope(dtype.toString());
      VariableSpec spec = Model.zeros(Shape.of(3)).withDType(dtype);
      Aggregation how = dtype.isFloat() ? MEAN : dtype.isInteger() ? SUM : ONLY_FIRST_REPLICA;
      scope.getVariable("assigned", spec.withAggregation(how));
      scope.getVariable("own", spec.withAggregation(how).withSynchronization(ON_READ));
      scope.getVariable("empty", Model.zeros(Shape.of(0, 2)).withDType(dtype).withAggregation(how));
    }
    store.root().getVariable("unused", Shape.of(2, 2));
    return store;
  }

  /** Replica 1 reads and updates nothing, so some nodes lack terms. */
  private static Tensor updateEach(Replica replica, List<Long> share) {
    Tensor loss = replica.backend().constant(0, Shape.of());
    for (Variable variable : replica.variables().store().globalVariables()) {
      if (replica.number() != 1 && !variable.name().orElseThrow().equals("unused")) {
        Tensor noise = replica.backend().randomUniform(variable.shape(), 1, 100, replica.seed());
        Tensor old = variable.value().cast(DType.FLOAT32);
        loss = loss.add(old.mul(noise).sum());
        variable.assign(old.mul(0.125).add(noise).cast(variable.dtype()));
      }
    }
    return loss;
  }
}
