package org.isotensor.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkConf;

/** Configurations that keep Spark on loopback. */
final class Contexts {
  private Contexts() {}

  /** Three tasks at a time in this JVM, each of which may fail once. */
  static SparkConf local() {
    return onLoopback("local[3,2]");
  }

  /** Executors of one core each in JVMs of their own, with the class path of the tests. */
  static SparkConf cluster(int executors, int megabytes) throws IOException {
    // Spark starts executors only from an installation, though that may be empty.
    Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
    return onLoopback("local-cluster[%d,1,%d]".formatted(executors, megabytes))
        .set("spark.executor.memory", megabytes + "m")
        .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
        .set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        .set("spark.master.rest.enabled", "false")
        .set("spark.cores.max", Integer.toString(executors))
        .set("spark.scheduler.minRegisteredResourcesRatio", "1")
        .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s");
  }

  private static SparkConf onLoopback(String master) {
    return SparkReplicas.configure(new SparkConf())
        .setAppName("test")
        .setMaster(master)
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.ui.enabled", "false");
  }
}
