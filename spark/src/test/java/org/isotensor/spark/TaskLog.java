package org.isotensor.spark;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** What Spark reports about the jobs and tasks of an action. */
final class TaskLog extends SparkListener {
  final List<SparkListenerTaskEnd> tasks = new CopyOnWriteArrayList<>();
  final List<SparkListenerJobEnd> jobs = new CopyOnWriteArrayList<>();

  private TaskLog() {}

  static TaskLog of(JavaSparkContext spark, Runnable action) throws TimeoutException {
    TaskLog log = new TaskLog();
    spark.sc().listenerBus().waitUntilEmpty();
    spark.sc().addSparkListener(log);
    try {
      action.run();
      spark.sc().listenerBus().waitUntilEmpty();
    } finally {
      spark.sc().removeSparkListener(log);
    }
    return log;
  }

  long bytesToDriver() {
    return tasks.stream().mapToLong(task -> task.taskMetrics().resultSize()).sum();
  }

  long bytesShuffled() {
    return tasks.stream()
        .mapToLong(task -> task.taskMetrics().shuffleWriteMetrics().bytesWritten())
        .sum();
  }

  long stages() {
    return tasks.stream().mapToInt(SparkListenerTaskEnd::stageId).distinct().count();
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd task) {
    tasks.add(task);
  }

  @Override
  public void onJobEnd(SparkListenerJobEnd job) {
    jobs.add(job);
  }
}
