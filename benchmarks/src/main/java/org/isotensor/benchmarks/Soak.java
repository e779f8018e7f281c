package org.isotensor.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs {@link SoakRun} for each engine, in a JVM of its own whose heap cannot grow. */
public final class Soak {
  static final String EVERY_TRIAL = ".";

  private static final List<String> ENGINES = List.of("java", "nd4j", "tensorflow", "djl");

  private Soak() {}

  /** Takes {@code --short}, for far fewer rounds, and engines' names; by default all four. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> engines = new ArrayList<>(List.of(args));
    boolean brief = engines.remove("--short");
    if (!ENGINES.containsAll(engines)) {
      System.err.println("usage: soak [--short] " + ENGINES);
      System.exit(2);
    }
    boolean steady = true;
    for (String engine : engines.isEmpty() ? ENGINES : engines) {
      steady &= process(engine, brief, EVERY_TRIAL).inheritIO().start().waitFor() == 0;
    }
    System.exit(steady ? 0 : 1);
  }

  /** Prepares a JVM that runs the trials whose names contain the pattern {@code trials}. */
  static ProcessBuilder process(String engine, boolean brief, String trials) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xms256m",
            "-Xmx256m",
            "-XX:+AlwaysPreTouch",
            // The optimising compiler would take its scratch memory after a short warm-up.
            "-XX:TieredStopAtLevel=" + (brief ? 1 : 4),
            "-XX:+IgnoreUnrecognizedVMOptions",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-cp",
            System.getProperty("java.class.path"),
            SoakRun.class.getName(),
            engine,
            Boolean.toString(brief),
            trials);
    // Without these, DJL contacts a cloud metadata address.
    builder.environment().putAll(Map.of("DJL_OFFLINE", "true", "OPT_OUT_TRACKING", "true"));
    // On a busy machine, OpenMP's threads would otherwise spin while they wait for each other.
    builder.environment().put("OMP_WAIT_POLICY", "PASSIVE");
    return builder;
  }
}
