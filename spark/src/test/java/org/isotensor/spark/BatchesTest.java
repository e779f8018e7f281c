package org.isotensor.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replicas;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However the rows come, a step gives the bits of the step on threads. */
class BatchesTest extends OnLocalSpark {
  private static final AtomicInteger READS = new AtomicInteger();

  @ParameterizedTest(name = "{0} replicas in {1} tasks")
  @CsvSource({"1, 3", "8, 1", "8, 3", "13, 5", "50, 4"})
  void aList(int count, int tasks) {
    Replicas spread = SparkReplicas.of(spark, model.store, count).withTasks(tasks);
    assertThat(model.train(0, 2, (seed, rows) -> spread.step(seed, rows, Model::loss)))
        .isEqualTo(Model.onThreads(count, 2));
  }

  @Test
  void sharesOfTheUsersOwn() {
    List<List<Long>> shares = List.of(List.of(), List.of(5L, 1L, 9L), List.of(), List.of(2L, 7L));
    try (Model other = new Model();
        Replicas threads = Replicas.onThreads(other.store, 4, 1)) {
      assertThat(
              SparkReplicas.of(spark, model.store, 4).stepOnShares(Seed.of(0), shares, Model::loss))
          .isEqualTo(threads.stepOnShares(Seed.of(0), shares, Model::loss));
      assertThat(Model.stateOf(model.store)).isEqualTo(Model.stateOf(other.store));
    }
  }

  @ParameterizedTest(name = "{0} replicas, {1} partitions")
  @CsvSource({"8, 1", "8, 7", "150, 2"})
  void anRddInAnyOrder(int count, int partitions) {
    SparkReplicas spread = SparkReplicas.of(spark, model.store, count);
    Model.Stepper shuffled =
        (seed, rows) -> {
          List<Long> mixed = new ArrayList<>(rows);
          Collections.shuffle(mixed, new Random(partitions));
          return spread.step(seed, spark.parallelize(mixed, partitions), row -> row, Model::loss);
        };
    assertThat(model.train(0, 2, shuffled)).isEqualTo(Model.onThreads(count, 2));
  }

  @Test
  void aDataset() {
    SparkSession session = SparkSession.builder().sparkContext(spark.sc()).getOrCreate();
    Dataset<Long> descending = session.range(Model.BATCH - 1, -1, -1, 5);
    assertThat(
            model.train(
                0, 1, (seed, rows) -> replicas.step(seed, descending, row -> row, Model::loss)))
        .isEqualTo(Model.onThreads(8, 1));
  }

  @Test
  void everyRowNeedsAKeyOfItsOwn() {
    JavaRDD<Long> rows = spark.parallelize(List.of(1L, 2L, 12L), 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> replicas.step(Seed.of(0), rows, row -> row % 10, Model::loss))
        .withMessage("step: several rows have the key 2, expected one for each row");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> replicas.step(Seed.of(0), rows, row -> (String) null, Model::loss))
        .withMessageContaining("key is null");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> replicas.step(Seed.of(0), spark.<Long>emptyRDD(), row -> row, Model::loss))
        .withMessageContaining("the number of rows is 0");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"a new row, 1 2 3 9", "a lost row, 1 2", "a repeated row, 1 2 3 3"})
  void aBatchThatChangesIsRefused(String change, String secondRead) {
    READS.set(0);
    JavaRDD<Long> rows =
        spark
            .parallelize(List.of(0), 1)
            .flatMap(
                i ->
                    List.of((READS.getAndIncrement() == 0 ? "1 2 3" : secondRead).split(" "))
                        .iterator())
            .map(Long::valueOf);
    assertThatIllegalStateException()
        .isThrownBy(() -> replicas.step(Seed.of(0), rows, row -> row, Model::loss))
        .withMessageContaining("the batch had other keys when it was read again");
  }
}
