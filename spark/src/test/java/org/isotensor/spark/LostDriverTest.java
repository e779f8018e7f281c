package org.isotensor.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.random.Seed;
import org.isotensor.replicas.ReplicaFunction;
import org.isotensor.weights.Checkpoints;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LostDriverTest {
  private static final AtomicBoolean RUNNING = new AtomicBoolean();

  @Test
  void aNewDriverResumesFromTheCheckpoint(@TempDir Path folder) {
    Path checkpoint = folder.resolve("checkpoint");
    try (JavaSparkContext spark = new JavaSparkContext(Contexts.local());
        Model model = new Model()) {
      SparkReplicas replicas = SparkReplicas.of(spark, model.store, 8);
      model.train(0, 2, (seed, rows) -> replicas.step(seed, rows, Model::loss));
      Checkpoints.save(model.store, checkpoint);
      model.train(2, 3, (seed, rows) -> replicas.step(seed, rows, Model::loss));
      stopMidStep(spark, replicas);
    }
    try (JavaSparkContext spark = new JavaSparkContext(Contexts.local());
        Model model = new Model()) {
      Checkpoints.restore(model.store, checkpoint);
      SparkReplicas replicas = SparkReplicas.of(spark, model.store, 8).withTasks(2);
      assertThat(model.train(2, 4, (seed, rows) -> replicas.step(seed, rows, Model::loss)))
          .isEqualTo(Model.onThreads(8, 4));
    }
  }

  private static void stopMidStep(JavaSparkContext spark, SparkReplicas replicas) {
    ReplicaFunction<Long> waiting =
        (replica, share) -> {
          RUNNING.set(true);
          Await.until("the context is stopped", () -> !RUNNING.get());
          return Model.loss(replica, share);
        };
    CompletableFuture<Void> stop =
        CompletableFuture.runAsync(
            () -> {
              Await.until("the step runs", RUNNING::get);
              spark.stop();
            });
    assertThatIllegalStateException()
        .isThrownBy(() -> replicas.withTasks(1).step(Seed.of(0), List.of(1L), waiting))
        .withMessageContainingAll("step: Spark gave up", "shut down");
    stop.join();
    RUNNING.set(false);
    assertThatIllegalStateException()
        .isThrownBy(() -> replicas.step(Seed.of(0), Model.batch(0), Model::loss))
        .withMessage("step: Spark's context is stopped");
  }
}
