package org.isotensor.examples.spark;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.SparkConf;
import org.isotensor.spark.SparkReplicas;

/**
 * A cluster on this machine: a master and workers inside this JVM, and executors in JVMs of their
 * own. All listen on loopback alone, and their processes and files go when this JVM ends.
 */
public final class LoopbackCluster {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int EXECUTOR_MIB = 2048;

  /** Each run keeps its files in Spark's work folder, under this prefix and its process id. */
  private static final String RUN = "run-";

  private LoopbackCluster() {}

  /**
   * Turns this JVM's logs off, unless the user has configured them. Call it before anything logs.
   */
  public static void silenceLogs() {
    System.getProperties()
        .putIfAbsent(
            "log4j2.configurationFile",
            "classpath:org/isotensor/examples/spark/quiet-log4j2.properties");
  }

  /** Returns the configuration of a context that has so many executors, with one core each. */
  public static SparkConf of(int executors) throws IOException {
    Path work = Files.createDirectories(sparkHome().resolve("work"));
    deleteEndedRuns(work);
    Path folder = work.resolve(RUN + ProcessHandle.current().pid());
    // Hooks run by falling priority, and Spark's own lies between these two.
    ShutdownHookManager.get().addShutdownHook(LoopbackCluster::silenceErrors, Integer.MAX_VALUE);
    ShutdownHookManager.get().addShutdownHook(() -> cleanUp(folder), 0);
    return SparkReplicas.configure(new SparkConf())
        .setAppName("example")
        .setMaster("local-cluster[" + executors + ",1," + EXECUTOR_MIB + "]")
        .set("spark.executor.memory", EXECUTOR_MIB + "m")
        .set("spark.executor.extraClassPath", classPath())
        .set("spark.driver.host", LOOPBACK)
        .set("spark.driver.bindAddress", LOOPBACK)
        .set("spark.ui.enabled", "false")
        .set("spark.ui.killEnabled", "false")
        .set("spark.master.rest.enabled", "false")
        // Otherwise any user of this machine could have the workers run a program.
        .set("spark.authenticate", "true")
        .set("spark.authenticate.secret", UUID.randomUUID().toString())
        // The workers name their folder after the application.
        .set("spark.deploy.appIdPattern", folder.getFileName().toString())
        .set("spark.local.dir", folder.toString())
        // The first step waits for every executor.
        .set("spark.cores.max", Integer.toString(executors))
        .set("spark.scheduler.minRegisteredResourcesRatio", "1")
        .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s");
  }

  /** Spark takes these from the environment alone, and would listen on every interface. */
  private static Path sparkHome() {
    String home = System.getenv("SPARK_HOME");
    if (home == null || !LOOPBACK.equals(System.getenv("SPARK_LOCAL_IP"))) {
      throw new IllegalStateException(
          "a cluster on this machine needs SPARK_HOME and SPARK_LOCAL_IP=127.0.0.1 in the"
              + " environment; run bin/example spark, which sets them");
    }
    return Path.of(home).toAbsolutePath();
  }

  /** Executors start in another folder. */
  private static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** A driver that was killed outright could not delete its own. */
  private static void deleteEndedRuns(Path work) throws IOException {
    try (DirectoryStream<Path> runs = Files.newDirectoryStream(work, RUN + "*")) {
      for (Path run : runs) {
        String pid = run.getFileName().toString().substring(RUN.length());
        if (pid.matches("\\d{1,18}") && ProcessHandle.of(Long.parseLong(pid)).isEmpty()) {
          FileUtil.fullyDelete(run.toFile());
        }
      }
    }
  }

  /** Threads of Spark that Ctrl-C catches at work print stack traces. */
  private static void silenceErrors() {
    System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
  }

  private static void cleanUp(Path folder) {
    List<ProcessHandle> executors = ProcessHandle.current().children().toList();
    executors.forEach(ProcessHandle::destroyForcibly);
    executors.forEach(executor -> executor.onExit().join());
    FileUtil.fullyDelete(folder.toFile());
  }
}
