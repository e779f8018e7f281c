package org.isotensor.examples.spark;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Region;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.isotensor.weights.Safetensors;

/**
 * Has each Spark task initialize some rows of one table and write them as a safetensors shard.
 * Joined in the order of their names, the shards equal the table made on one machine.
 */
public final class ShardedEmbedding {
  static final String INDEX = "table.safetensors.index.json";

  /** One task's work: the tensor's name, its file, and the executor that wrote it. */
  record Shard(String tensor, String file, String executor) implements Serializable {}

  private ShardedEmbedding() {}

  /**
   * Takes a folder that the driver and every executor share, rows, width, partitions and a seed.
   */
  public static void main(String[] args) throws IOException {
    if (args.length != 5
        || !Stream.of(args).skip(1).allMatch(number -> number.matches("\\d{1,18}"))) {
      System.err.println("usage: ShardedEmbedding FOLDER ROWS WIDTH PARTITIONS SEED");
      System.exit(2);
    }
    Table table =
        new Table(
            "embedding/table",
            Long.parseLong(args[1]),
            Long.parseLong(args[2]),
            Initializers.truncatedNormal(0, 0.02),
            Seed.of(Long.parseLong(args[4])));
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName("embedding"))) {
      for (Shard shard : write(spark, table, Integer.parseInt(args[3]), Path.of(args[0]))) {
        System.out.println(
            shard.tensor() + " in " + shard.file() + " from executor " + shard.executor());
      }
    }
  }

  /** Writes the shards and then their index. A task that is retried writes the same bytes again. */
  static List<Shard> write(JavaSparkContext spark, Table table, int partitions, Path folder)
      throws IOException {
    if (partitions < 1) {
      throw new IllegalArgumentException("partitions is " + partitions + ", expected 1 or more");
    }
    String shared = Files.createDirectories(folder).toAbsolutePath().toString();
    List<Shard> shards =
        spark
            .parallelize(IntStream.range(0, partitions).boxed().toList(), partitions)
            .map(index -> writeShard(table, index, partitions, Path.of(shared)))
            .collect();
    Map<String, String> files = new LinkedHashMap<>();
    shards.forEach(shard -> files.put(shard.tensor(), shard.file()));
    Safetensors.saveIndex(folder.resolve(INDEX), files);
    return shards;
  }

  private static Shard writeShard(Table table, int index, int partitions, Path folder) {
    String part = String.format(Locale.ROOT, "%05d-of-%05d", index + 1, partitions);
    Shard shard =
        new Shard(
            table.path() + "/" + part,
            "table-" + part + ".safetensors",
            SparkEnv.get().executorId());
    Region region = table.part(index, partitions);
    // Spark already runs a task on each core.
    try (Backend k = Backends.open("java", BackendOptions.defaults().withThreads(1))) {
      Safetensors.save(
          folder.resolve(shard.file()),
          Map.of(shard.tensor(), table.create(k, region)),
          Map.of("first_row", Long.toString(region.start(0))));
    }
    return shard;
  }
}
