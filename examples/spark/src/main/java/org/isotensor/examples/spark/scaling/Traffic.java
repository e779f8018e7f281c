package org.isotensor.examples.spark.scaling;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerBlockUpdated;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.storage.BlockUpdatedInfo;

/** What Spark reports of some work: its stages, and the bytes that it moves. */
final class Traffic extends SparkListener {
  private final List<StageInfo> stages = new ArrayList<>();
  private long broadcast;
  private double seconds;

  private Traffic() {}

  static Traffic of(JavaSparkContext spark, Runnable work) {
    Traffic traffic = new Traffic();
    awaitEvents(spark);
    spark.sc().addSparkListener(traffic);
    try {
      traffic.seconds = Rounds.seconds(work);
      awaitEvents(spark);
      return traffic;
    } finally {
      spark.sc().removeSparkListener(traffic);
    }
  }

  @Override
  public synchronized void onStageCompleted(SparkListenerStageCompleted event) {
    stages.add(event.stageInfo());
  }

  /** The driver stores each piece of a broadcast once, as it will travel. */
  @Override
  public synchronized void onBlockUpdated(SparkListenerBlockUpdated event) {
    BlockUpdatedInfo block = event.blockUpdatedInfo();
    if (block.blockManagerId().isDriver()
        && block.blockId().isBroadcast()
        && block.storageLevel().isValid()) {
      broadcast += Math.max(block.memSize(), block.diskSize());
    }
  }

  double seconds() {
    return seconds;
  }

  /** Returns the time of each stage, in their order. */
  synchronized double[] stageSeconds() {
    return stages.stream()
        .mapToDouble(
            stage ->
                ((Long) stage.completionTime().get() - (Long) stage.submissionTime().get()) / 1e3)
        .toArray();
  }

  synchronized long broadcastBytes() {
    return broadcast;
  }

  synchronized long shuffledBytes() {
    return stages.stream()
        .mapToLong(stage -> stage.taskMetrics().shuffleWriteMetrics().bytesWritten())
        .sum();
  }

  synchronized long collectedBytes() {
    return stages.stream().mapToLong(stage -> stage.taskMetrics().resultSize()).sum();
  }

  private static void awaitEvents(JavaSparkContext spark) {
    try {
      spark.sc().listenerBus().waitUntilEmpty();
    } catch (TimeoutException e) {
      throw new IllegalStateException("Spark's listeners fell behind", e);
    }
  }
}
