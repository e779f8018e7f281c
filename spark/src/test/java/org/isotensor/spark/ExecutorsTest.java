package org.isotensor.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Sampler;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.replicas.Snapshot;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replica;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** What an executor opens, shares and frees. In local mode the tests can see its objects. */
class ExecutorsTest extends OnLocalSpark {
  private static final Queue<VariableStore> SEEN = new ConcurrentLinkedQueue<>();

  @Override
  SparkConf conf() {
    return Contexts.local().setMaster("local[6]").set("spark.task.cpus", "2");
  }

  @BeforeEach
  void forget() {
    SEEN.clear();
  }

  @Test
  void oneBackendServesAllStepsAndHoldsNothingBetweenThem() {
    for (int step = 0; step < 2; step++) {
      replicas.step(Seed.of(step), Model.batch(step), ExecutorsTest::observedLoss);
      assertThat(SEEN.element().backend().liveTensors()).isZero();
    }
    assertThat(SEEN)
        .hasSize(16)
        .extracting(VariableStore::backend)
        .containsOnly(SEEN.element().backend());
    assertThat(SEEN.element().backend()).isNotSameAs(model.backend);
  }

  @Test
  void tasksThatRunAtOnceShareOneCopyOfTheStore() {
    SparkReplicas.of(spark, model.store, 3)
        .step(
            Seed.of(0),
            Model.batch(0),
            (replica, share) -> {
              Tensor loss = observedLoss(replica, share);
              Await.until("all tasks run", () -> SEEN.size() == 3);
              return loss;
            });
    assertThat(Set.copyOf(SEEN)).hasSize(1);
  }

  @Test
  void aStepHasAsManyTasksAsCanRunAtOnce() throws TimeoutException {
    TaskLog log = TaskLog.of(spark, () -> replicas.step(Seed.of(0), Model.batch(0), Model::loss));
    assertThat(log.tasks).filteredOn(task -> task.taskType().equals("ShuffleMapTask")).hasSize(3);
  }

  @Test
  void theDriverGivesTheModeAndSparkTheThreads() {
    replicas.step(Seed.of(0), Model.batch(0), ExecutorsTest::observedLoss);
    assertThat(Snapshot.optionsOf(SEEN.element()).reproducible()).isTrue();
    assertThat(Snapshot.optionsOf(SEEN.element()).threads()).isEqualTo(2);

    BackendOptions executor =
        executorOptions("java", BackendOptions.defaults().withSetting("other.key", "driver"));
    assertThat(executor.reproducible()).isFalse();
    assertThat(executor.settings()).containsExactly(entry("other.key", "driver"));
  }

  @Test
  @Tag("slow")
  void theDriverGivesTheEngineAndTheSampler() {
    BackendOptions driver = BackendOptions.defaults().withSampler(Sampler.ENGINE);
    assertThat(executorOptions("djl", driver).sampler()).isEqualTo(Sampler.ENGINE);
    assertThat(SEEN.element().backend().name()).isEqualTo("djl");
  }

  @Test
  void anExecutorsPropertiesDecideAllButTheMode() {
    BackendOptions driver = BackendOptions.defaults().withSetting("other.key", "driver");
    Map<String, String> properties =
        Map.of(
            "isotensor.threads",
            "5",
            "isotensor.other.key",
            "own",
            "isotensor.reproducible",
            "true");
    properties.forEach(System::setProperty);
    try {
      BackendOptions executor = executorOptions("java", driver);
      assertThat(executor.threads()).isEqualTo(5);
      assertThat(executor.settings()).containsExactly(entry("other.key", "own"));
      assertThat(executor.reproducible()).isFalse();
    } finally {
      properties.keySet().forEach(System::clearProperty);
    }
  }

  @Test
  void aStepDeletesItsShufflesAndKeepsTheUsers() throws TimeoutException {
    JavaRDD<Long> rows = spark.parallelize(Model.batch(0), 2).repartition(2);
    rows.count();
    Set<Object> before = shuffles();

    replicas.step(Seed.of(0), rows, row -> row, Model::loss);
    assertThat(shuffles()).isSubsetOf(before);
    replicas.step(Seed.of(1), Model.batch(1), Model::loss);
    assertThat(shuffles()).isSubsetOf(before);
    assertThat(TaskLog.of(spark, rows::count).stages()).as("without the user's shuffle").isOne();
    assertThat(spark.getPersistentRDDs()).isEmpty();
  }

  @Test
  void noTaskWaitsForTheHostOfItsInput() {
    JavaPairRDD<Long, Long> pairs =
        spark.parallelize(Model.batch(0), 1).mapToPair(row -> new Tuple2<>(row, row));
    Ranges one = new Ranges(new long[] {0});
    assertThat(preferredHosts(pairs.partitionBy(one))).isOne();
    assertThat(preferredHosts(new Shuffle<>(pairs, one).toPairs())).isZero();
  }

  @Test
  void configureKeepsDjlOfflineUnlessTheUserHasChosen() {
    SparkConf conf =
        SparkReplicas.configure(new SparkConf(false).setExecutorEnv("DJL_OFFLINE", "TRUE"));
    assertThat(CollectionConverters.asJava(conf.getExecutorEnv()))
        .map(pair -> pair._1() + "=" + pair._2())
        .containsExactlyInAnyOrder("DJL_OFFLINE=TRUE", "OPT_OUT_TRACKING=true");
  }

  private BackendOptions executorOptions(String engine, BackendOptions driver) {
    SEEN.clear();
    try (Backend k = Backends.open(engine, driver)) {
      SparkReplicas.of(spark, VariableStore.create(k, Seed.of(0)), 1)
          .step(
              Seed.of(0),
              List.of(1),
              (replica, share) -> {
                SEEN.add(replica.variables().store());
                return replica.backend().constant(0, Shape.of());
              });
    }
    return Snapshot.optionsOf(SEEN.element());
  }

  private static Tensor observedLoss(Replica replica, List<Long> share) {
    SEEN.add(replica.variables().store());
    return Model.loss(replica, share);
  }

  private static Set<Object> shuffles() {
    var tracker = (MapOutputTrackerMaster) SparkEnv.get().mapOutputTracker();
    return Set.copyOf(CollectionConverters.asJava(tracker.shuffleStatuses().keySet()));
  }

  private static int preferredHosts(JavaPairRDD<Long, Long> shuffled) {
    shuffled.count();
    return shuffled.rdd().preferredLocations(shuffled.partitions().get(0)).size();
  }
}
