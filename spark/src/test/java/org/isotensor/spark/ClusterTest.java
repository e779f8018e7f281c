package org.isotensor.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.CollectionAccumulator;
import org.isotensor.Tensor;
import org.isotensor.replicas.Replica;
import org.isotensor.replicas.ReplicaFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Executors in JVMs of their own give the digest of the run on threads. */
@Tag("slow")
class ClusterTest {
  private static final String VICTIM = "0";

  /** What a replica finds on its executor. */
  private record Sighting(String executor, String engine, int backend, boolean djlIsOffline)
      implements Serializable {}

  @Test
  void twoEnginesAndAnExecutorThatIsKilledMidStep(@TempDir Path folder) throws Exception {
    // Asking a dead executor again for its files would only cost time.
    SparkConf conf = Contexts.cluster(2, 1024).set("spark.shuffle.io.maxRetries", "0");
    try (JavaSparkContext spark = new JavaSparkContext(conf);
        Model model = new Model()) {
      SparkReplicas replicas =
          SparkReplicas.of(spark, model.store, 8)
              .withEngines(id -> id.equals("1") ? "djl" : "java");
      CollectionAccumulator<Sighting> seen = spark.sc().collectionAccumulator();
      assertThat(model.train(0, 3, onRdds(spark, replicas, reportingTo(seen))))
          .isEqualTo(Model.onThreads(8, 3));
      assertThat(Set.copyOf(seen.value()))
          .allMatch(Sighting::djlIsOffline)
          .map(sighting -> sighting.executor + " " + sighting.engine)
          .as("one backend for each executor")
          .containsExactlyInAnyOrder("0 java", "1 djl");

      Trap trap = new Trap(folder.toString());
      CompletableFuture<Void> killed = CompletableFuture.runAsync(trap::killTheVictim);
      TaskLog log =
          TaskLog.of(spark, () -> model.train(3, 4, onRdds(spark, replicas.withTasks(8), trap)));
      killed.join();
      assertThat(log.tasks)
          .filteredOn(task -> task.taskInfo().executorId().equals(VICTIM))
          .as("the victim's finished replica and its running one are both lost")
          .anyMatch(task -> task.reason().toString().equals("Resubmitted"))
          .anyMatch(task -> task.reason() instanceof ExecutorLostFailure);

      assertThat(model.train(4, 6, onRdds(spark, replicas.withTasks(3), Model::loss)))
          .isEqualTo(Model.onThreads(8, 6));
      assertThat(model.store.get("rows").value().toLong()).isEqualTo(6 * Model.BATCH);
    }
  }

  @Test
  void kryoAndAnEngineThatTheExecutorNames() throws IOException {
    SparkConf conf =
        Contexts.cluster(1, 1024)
            .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .set("spark.executor.defaultJavaOptions", "-Disotensor.backend=djl");
    try (JavaSparkContext spark = new JavaSparkContext(conf);
        Model model = new Model()) {
      SparkReplicas replicas = SparkReplicas.of(spark, model.store, 8);
      ReplicaFunction<Long> onDjl =
          (replica, share) -> {
            assertThat(replica.backend().name()).isEqualTo("djl");
            return Model.loss(replica, share);
          };
      assertThat(model.train(0, 2, onRdds(spark, replicas, onDjl)))
          .isEqualTo(Model.onThreads(8, 2));
    }
  }

  private static Model.Stepper onRdds(
      JavaSparkContext spark, SparkReplicas replicas, ReplicaFunction<Long> function) {
    return (seed, rows) -> replicas.step(seed, spark.parallelize(rows, 5), row -> row, function);
  }

  private static ReplicaFunction<Long> reportingTo(CollectionAccumulator<Sighting> seen) {
    return (replica, share) -> {
      seen.add(
          new Sighting(
              SparkEnv.get().executorId(),
              replica.backend().name(),
              System.identityHashCode(replica.backend()),
              "true".equals(System.getenv("DJL_OFFLINE"))
                  && "true".equals(System.getenv("OPT_OUT_TRACKING"))));
      return Model.loss(replica, share);
    };
  }

  /**
   * Stops the victim inside its second replica, with the counter updated, until it is killed. The
   * other executors wait for that, so that the victim is sure to get two tasks.
   */
  private record Trap(String folder) implements ReplicaFunction<Long> {
    private static final AtomicInteger CALLS = new AtomicInteger();

    @Override
    public Tensor loss(Replica replica, List<Long> share) {
      Tensor loss = Model.loss(replica, share);
      if (!SparkEnv.get().executorId().equals(VICTIM)) {
        awaitTheVictim();
      } else if (CALLS.incrementAndGet() == 2) {
        writePid();
        Await.until("this executor is killed", () -> false);
      }
      return loss;
    }

    void killTheVictim() {
      awaitTheVictim();
      long pid = readPid();
      ProcessHandle victim =
          ProcessHandle.current()
              .descendants()
              .filter(process -> process.pid() == pid)
              .findAny()
              .orElseThrow();
      assertThat(victim.destroyForcibly()).isTrue();
      victim.onExit().join();
    }

    private void awaitTheVictim() {
      Await.until("the victim is in the trap", () -> Files.exists(Path.of(folder, "pid")));
    }

    private void writePid() {
      try {
        Path draft = Path.of(folder, "draft");
        Files.writeString(draft, Long.toString(ProcessHandle.current().pid()));
        Files.move(draft, Path.of(folder, "pid"), StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private long readPid() {
      try {
        return Long.parseLong(Files.readString(Path.of(folder, "pid")));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
