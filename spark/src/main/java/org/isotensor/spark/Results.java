package org.isotensor.spark;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * The elements of an RDD in order, collected a few partitions at a time. Spark limits the results
 * of each job, and later jobs reuse the shuffle of the first.
 */
final class Results {
  private final JavaRDD<byte[]> rdd;
  private final int partitionsPerJob;
  private final Queue<byte[]> collected = new ArrayDeque<>();
  private int nextPartition;

  Results(JavaRDD<byte[]> rdd, int partitionsPerJob) {
    this.rdd = rdd;
    this.partitionsPerJob = partitionsPerJob;
  }

  byte[] next() {
    while (collected.isEmpty() && nextPartition < rdd.getNumPartitions()) {
      int end = Math.min(rdd.getNumPartitions(), nextPartition + partitionsPerJob);
      for (var partition : rdd.collectPartitions(IntStream.range(nextPartition, end).toArray())) {
        collected.addAll(partition);
      }
      nextPartition = end;
    }
    return collected.remove();
  }
}
