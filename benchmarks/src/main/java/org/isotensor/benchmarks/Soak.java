package org.isotensor.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs {@link SoakRun} for each engine, in a JVM of its own whose heap cannot grow. */
public final class Soak {
  private static final List<String> ENGINES = List.of("java", "nd4j", "tensorflow", "djl");

  private Soak() {}

  /** Takes {@code --short}, for a fiftieth of the work, and engines' names; by default all four. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> engines = new ArrayList<>(List.of(args));
    boolean brief = engines.remove("--short");
    if (!ENGINES.containsAll(engines)) {
      System.err.println("usage: soak [--short] " + ENGINES);
      System.exit(2);
    }
    boolean steady = true;
    for (String engine : engines.isEmpty() ? ENGINES : engines) {
      steady &= process(engine, brief).inheritIO().start().waitFor() == 0;
    }
    System.exit(steady ? 0 : 1);
  }

  static ProcessBuilder process(String engine, boolean brief) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xms256m",
            "-Xmx256m",
            "-XX:+AlwaysPreTouch",
            "-XX:+IgnoreUnrecognizedVMOptions",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-cp",
            System.getProperty("java.class.path"),
            SoakRun.class.getName(),
            engine,
            brief ? "50" : "1");
    // Without these, DJL contacts a cloud metadata address.
    builder.environment().putAll(Map.of("DJL_OFFLINE", "true", "OPT_OUT_TRACKING", "true"));
    return builder;
  }
}
