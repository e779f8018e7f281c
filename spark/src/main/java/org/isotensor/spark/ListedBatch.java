package org.isotensor.spark;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Shares that the driver holds. */
record ListedBatch<T>(JavaSparkContext spark, List<List<T>> shares) implements Batch<T> {
  @Override
  public JavaRDD<List<List<T>>> sharesOf(Tasks tasks) {
    // Serialized here, because Spark's scheduler can hang on a task that it fails to serialize.
    List<byte[]> byTask = new ArrayList<>();
    for (int task = 0; task < tasks.count(); task++) {
      List<List<T>> own = List.copyOf(shares.subList(tasks.start(task), tasks.start(task + 1)));
      byTask.add(Serialization.toBytes("a row", own));
    }
    return spark.parallelize(byTask, tasks.count()).map(Serialization::fromBytes);
  }
}
