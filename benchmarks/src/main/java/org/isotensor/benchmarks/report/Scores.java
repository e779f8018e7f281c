package org.isotensor.benchmarks.report;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The times of one JMH run, from its CSV file, whose fields never contain a comma. */
final class Scores {
  private static final int SCORE = 4;
  private static final int FIRST_PARAMETER = 7;
  private static final List<String> PEERS = List.of("nd4j", "tensorflow", "djl");

  private record Key(String benchmark, Set<String> parameters) {}

  private final Map<Key, Double> times = new HashMap<>();

  Scores(List<String> csv) {
    if (csv.isEmpty() || !csv.get(0).startsWith("\"Benchmark\",")) {
      throw new IllegalArgumentException("the file has no header of JMH's; write it with -rf csv");
    }
    for (String line : csv.subList(1, csv.size())) {
      List<String> fields = List.of(line.replace("\"", "").split(",", -1));
      Set<String> parameters = new HashSet<>(fields.subList(FIRST_PARAMETER, fields.size()));
      parameters.remove("");
      String benchmark =
          fields.get(0).replace("org.isotensor.benchmarks.", "").replace("Benchmark.", ".");
      times.put(new Key(benchmark, parameters), Double.valueOf(fields.get(SCORE)));
    }
  }

  /**
   * Returns the time of a benchmark such as {@code Op.add} with these values, or NaN if not run.
   */
  double time(String benchmark, String... parameters) {
    return times.getOrDefault(new Key(benchmark, Set.of(parameters)), Double.NaN);
  }

  /** Returns the mean microseconds of a call from a counter that was summed over forks. */
  double micros(String benchmark, String counter, String... parameters) {
    return time(benchmark + ":" + counter, parameters) / time(benchmark + ":medians", parameters);
  }

  /** Returns the time of some work over that of the baseline with which it took turns. */
  double ratio(String benchmark, String... parameters) {
    return time(benchmark + ":work", parameters) / time(benchmark + ":baseline", parameters);
  }

  /** Returns the least time among those of the engines' own that were run. */
  static double fastestPeer(ToDoubleFunction<String> time) {
    return PEERS.stream().mapToDouble(time).filter(Double::isFinite).min().orElse(Double.NaN);
  }
}
