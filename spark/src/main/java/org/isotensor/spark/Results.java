package org.isotensor.spark;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/**
 * The root's chunks, collected a few parcels at a time. Spark limits the results of each job, and
 * later jobs reuse the shuffle of the first.
 */
final class Results {
  private final JavaPairRDD<Long, byte[]> chunks;
  private final int parcelsPerJob;
  private final Queue<Tuple2<Long, byte[]>> collected = new ArrayDeque<>();
  private int nextParcel;

  Results(JavaPairRDD<Long, byte[]> chunks, int parcelsPerJob) {
    this.chunks = chunks;
    this.parcelsPerJob = parcelsPerJob;
  }

  /** Returns the next chunk, which must have this number. */
  byte[] take(long number) {
    while (collected.isEmpty() && nextParcel < chunks.getNumPartitions()) {
      int end = Math.min(chunks.getNumPartitions(), nextParcel + parcelsPerJob);
      for (var parcel : chunks.collectPartitions(IntStream.range(nextParcel, end).toArray())) {
        collected.addAll(parcel);
      }
      nextParcel = end;
    }
    Tuple2<Long, byte[]> chunk = collected.poll();
    if (chunk == null || chunk._1() != number) {
      throw new IllegalStateException(
          "step: a replica used other variables when Spark ran it again; draw the function's"
              + " random choices from replica.seed()");
    }
    return chunk._2();
  }
}
