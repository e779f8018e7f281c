package org.isotensor.spark;

import org.apache.spark.SparkConf;

/**
 * How many bytes travel at once. Each is at most half of what Spark allows, which leaves room for
 * what serializers add.
 *
 * @param chunk one array, which is a piece of one tensor
 * @param parcel one broadcast, or the result of one task
 * @param job the results of one job
 */
record Limits(int chunk, long parcel, long job) {
  /** Small enough for the processor's cache, and to be no large object to the collector. */
  private static final int CHUNK = 256 << 10;

  private static final long PARCEL = 32 << 20;
  private static final long JOB = 512 << 20;

  static Limits of(SparkConf conf) {
    long results = conf.getSizeAsBytes("spark.driver.maxResultSize", "1g");
    long kryoBuffer = conf.getSizeAsMb("spark.kryoserializer.buffer.max", "64m") << 20;
    long job = results == 0 ? JOB : Math.min(JOB, results / 2);
    long parcel = Math.min(PARCEL, Math.min(job, Math.max(CHUNK, kryoBuffer / 2)));
    return new Limits((int) Math.min(CHUNK, parcel), parcel, job);
  }

  /** Returns limits whose parcels are so small that a job has work for all tasks, if it can. */
  Limits spreading(long bytes, int tasks) {
    long each = Math.min(bytes, job) / tasks + chunk;
    return new Limits(chunk, Math.min(parcel, each), job);
  }

  int parcelsPerJob() {
    return (int) (job / parcel);
  }
}
