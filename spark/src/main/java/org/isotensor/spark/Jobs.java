package org.isotensor.spark;

import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.BackendException;
import org.isotensor.replicas.ReplicaException;

/** Runs the jobs of a step, and turns Spark's failures into those that a step documents. */
final class Jobs {
  private Jobs() {}

  static <R> R run(JavaSparkContext spark, Supplier<R> jobs) {
    if (Thread.currentThread().isInterrupted()) {
      throw cancelled();
    }
    String tag = "isotensor-step-" + UUID.randomUUID();
    spark.addJobTag(tag);
    try {
      return jobs.get();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) { // Spark throws checked exceptions without declaring them.
      if (e instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
        spark.cancelJobsWithTag(tag);
        Thread.currentThread().interrupt();
        throw cancelled();
      }
      throw explained(e);
    } finally {
      spark.removeJobTag(tag);
    }
  }

  private static CancellationException cancelled() {
    return new CancellationException("step: the thread was interrupted; nothing changed");
  }

  /** The result is new, so that its stack trace is the caller's and not an executor's. */
  private static RuntimeException explained(Exception failure) {
    Throwable cause = failure.getCause();
    if (cause instanceof ReplicaException e && e.getCause() != null) {
      ReplicaException here = new ReplicaException(e.replica(), e.getCause());
      here.addSuppressed(failure);
      return here;
    }
    if (cause instanceof BackendException) {
      return new BackendException(String.valueOf(cause.getMessage()), failure);
    }
    return new IllegalStateException(
        "step: Spark gave up: " + (cause != null ? cause : failure.getMessage()), failure);
  }
}
