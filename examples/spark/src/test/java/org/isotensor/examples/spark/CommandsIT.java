package org.isotensor.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.isotensor.weights.Checkpoints;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the packaged jars as the docs say: by the launchers, and by {@code spark-submit}. */
@Tag("slow")
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CommandsIT {
  private static final Path LIB = Path.of("target/lib").toAbsolutePath();
  private static final Path SPARK_JARS = Path.of("../spark-home/target/jars").toAbsolutePath();

  /** These runs are too short to gain from the second JIT. */
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  private static final int TERMINATED = 128 + 15;
  private static final int KILLED = 128 + 9;

  @TempDir Path home;
  private Path sparkHome;
  private Path temporary;
  private String checkpoint;

  /** Where the launchers find no POM, they build nothing. */
  @BeforeEach
  void layOutAnInstallation() throws IOException {
    Path bin = Files.createDirectory(home.resolve("bin"));
    for (String script : List.of("example", "benchmark", "launch.sh")) {
      Files.copy(
          Path.of("../../bin", script), bin.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
    }
    Files.createSymbolicLink(home.resolve("lib"), LIB);
    sparkHome = Files.createDirectories(home.resolve("examples/spark-home/target"));
    Files.createSymbolicLink(sparkHome.resolve("jars"), SPARK_JARS);
    temporary = Files.createDirectory(home.resolve("tmp"));
    checkpoint = home.resolve("run.safetensors").toString();
  }

  @Test
  void aKilledDriverResumesAndEndsInTheDigestOfThreads() throws Exception {
    try (Launched first = launch("example spark --steps 1000 --checkpoint", checkpoint)) {
      first.awaitLine("step     1");
      List<ProcessHandle> executors = first.handle().children().toList();
      assertThat(executors).hasSize(2);
      first.handle().destroyForcibly();
      first.exits(KILLED);
      executors.forEach(executor -> executor.onExit().join());
    }
    String saved = Checkpoints.strings(Path.of(checkpoint)).get("step");
    int steps = Integer.parseInt(saved) + 2;

    try (Launched second =
        launch("example spark --executors 1 --steps " + steps + " --checkpoint", checkpoint)) {
      assertThat(second.exits(0))
          .satisfiesExactly(
              line -> assertThat(line).isEqualTo("resuming " + checkpoint + " after step " + saved),
              line -> assertThat(line).startsWith("engine java, replicas 8, on Spark"),
              line -> assertThat(line).matches("step +\\d+  loss \\d\\.\\d{4} +[\\d.]+ s"),
              line -> assertThat(line).matches("step +" + steps + " .*"),
              line -> assertThat(line).isEqualTo(digestOnThreads(steps)));
    }
    assertThat(sparkHome.resolve("work")).isEmptyDirectory();
  }

  @Test
  void aSignalLeavesNothingBehind() throws Exception {
    try (Launched run = launch("example spark --executors 1 --steps 1000")) {
      run.awaitLine("step     1");
      List<ProcessHandle> executors = run.handle().children().toList();

      run.handle().destroy();

      assertThat(run.exits(TERMINATED)).allMatch(line -> line.matches("(engine|step) .*"));
      assertThat(executors).hasSize(1).noneMatch(ProcessHandle::isAlive);
    }
    assertThat(sparkHome.resolve("work")).isEmptyDirectory();
    assertThat(temporary).isEmptyDirectory();
  }

  /** TensorFlow is the engine that shares protobuf with Spark. */
  @Test
  void sparkSubmitNeedsOurJarsOnlyInItsJarsOption() throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", SPARK_JARS + "/*", QUICK_START));
    command.addAll(
        words(
            """
            --add-opens=java.base/sun.nio.ch=ALL-UNNAMED org.apache.spark.deploy.SparkSubmit
            --master local-cluster[1,1,1024] --class org.isotensor.examples.spark.TrainOnSpark
            --conf spark.ui.enabled=false --conf spark.master.rest.enabled=false
            --jars
            """));
    command.addAll(List.of(LIB + "/*.jar", applicationJar().toString()));
    command.addAll(words("--backend tensorflow --reproducible --steps 2 --checkpoint"));
    command.add(checkpoint);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("SPARK_HOME", sparkHome.toString());
    builder.environment().put("SPARK_SCALA_VERSION", "2.13");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");

    try (Launched submitted = new Launched(builder)) {
      assertThat(submitted.exits(0))
          .contains(
              "engine tensorflow, replicas 8, on Spark, local-cluster[1,1,1024]",
              digestOnThreads(2));
    }
    assertThat(Checkpoints.strings(Path.of(checkpoint))).containsEntry("step", "2");
  }

  @Test
  void theBenchmarkCountsOneCopyOfTheWeightsEachWayAndTwoInTheShuffle() throws Exception {
    try (Launched benchmark = launch("benchmark replicas --short")) {
      String largest =
          benchmark.exits(0).stream()
              .filter(line -> line.contains(" MB |"))
              .reduce((a, b) -> b)
              .orElseThrow();

      double[] megabytes =
          Stream.of(largest.split("\\|"))
              .filter(cell -> cell.endsWith(" MB "))
              .mapToDouble(cell -> Double.parseDouble(cell.replace("MB", "")))
              .toArray();
      assertThat(megabytes[1] / megabytes[0]).isBetween(0.9, 1.1);
      assertThat(megabytes[2] / megabytes[0]).isBetween(1.8, 2.2);
      assertThat(megabytes[3] / megabytes[0]).isBetween(0.9, 1.1);
    }
  }

  private String digestOnThreads(int steps) throws Exception {
    try (Launched threads = launch("example spark --threads 3 --steps " + steps)) {
      List<String> lines = threads.exits(0);
      assertThat(lines).last().asString().matches("digest \\p{XDigit}{64}");
      return lines.get(lines.size() - 1);
    }
  }

  private Launched launch(String line, String... paths) throws IOException {
    List<String> command = new ArrayList<>(words(line));
    command.set(0, home.resolve("bin").resolve(command.get(0)).toString());
    command.addAll(List.of(paths));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder
        .environment()
        .put(
            "JAVA_OPTS",
            "%s -Dspark.executor.extraJavaOptions=%s -Djava.io.tmpdir=%s"
                .formatted(QUICK_START, QUICK_START, temporary));
    return new Launched(builder);
  }

  private static Path applicationJar() throws IOException {
    try (Stream<Path> jars = Files.list(LIB)) {
      return jars.filter(jar -> jar.getFileName().toString().contains("examples-spark"))
          .findAny()
          .orElseThrow();
    }
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }
}
