package org.isotensor.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.Weights;
import org.isotensor.weights.WeightsEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardedEmbeddingTest {
  private static final Table TABLE =
      new Table("embedding/table", 1003, 37, Initializers.glorotNormal(), Seed.of(42));

  @TempDir Path folder;

  @Test
  void shardsFromSeparateExecutorsEqualTheSingleMachineTable() throws IOException {
    Set<String> executors = new HashSet<>();
    try (JavaSparkContext spark = new JavaSparkContext(LoopbackCluster.of(2));
        Backend k = Backends.open("java")) {
      float[] whole =
          VariableStore.create(k, TABLE.root())
              .root()
              .getVariable(TABLE.path(), Shape.of(TABLE.rows(), TABLE.width()), TABLE.initializer())
              .value()
              .toFloatArray();
      for (int partitions : new int[] {1, 2, 7, 16}) {
        Path out = folder.resolve("in-" + partitions);
        ShardedEmbedding.write(spark, TABLE, partitions, out)
            .forEach(shard -> executors.add(shard.executor()));
        try (Weights weights = Weights.open(out.resolve(ShardedEmbedding.INDEX))) {
          List<Tensor> shards =
              weights.entries().stream()
                  .map(WeightsEntry::name)
                  .sorted()
                  .map(name -> weights.load(name, k))
                  .toList();
          assertThat(shards).hasSize(partitions);
          assertThat(k.concat(shards, 0).toFloatArray()).containsExactly(whole);
        }
      }
    }
    assertThat(executors).containsExactlyInAnyOrder("0", "1");
  }

  @Test
  void morePartsThanRowsLeavesSomeEmpty() {
    Table small = new Table("t", 2, 3, Initializers.one(), Seed.of(0));
    assertThat(IntStream.range(0, 4).mapToLong(i -> small.part(i, 4).shape().dim(0)))
        .containsExactly(1L, 1L, 0L, 0L);
    assertThat(small.part(3, 4).isWithin(Shape.of(2, 3))).isTrue();
  }
}
