package org.isotensor.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the CSV file of a JMH run that has two parameters. */
final class Results {
  private static final int ROUNDS = 5;

  private final List<String> csv =
      new ArrayList<>(
          List.of(
              "\"Benchmark\",\"Mode\",\"Threads\",\"Samples\",\"Score\",\"Score Error (99.9%)\",\"Unit\",\"Param: a\",\"Param: b\""));

  Scores scores() {
    return new Scores(csv);
  }

  void timed(String benchmark, String parameters, int micros) {
    String line = "\"org.isotensor.benchmarks.%s\",\"avgt\",1,3,%s,NaN,\"us/op\",%s";
    csv.add(line.formatted(benchmark, micros, parameters));
  }

  void turns(String benchmark, String parameters, int work, int baseline) {
    counted(benchmark, parameters, Map.of("work", work, "baseline", baseline));
  }

  void counted(String benchmark, String parameters, Map<String, Integer> micros) {
    String line = "\"org.isotensor.benchmarks." + benchmark + ":%s\",\"avgt\",1,5,%s,NaN,\"#\",%s";
    csv.add(line.formatted("medians", ROUNDS, parameters));
    micros.forEach((counter, each) -> csv.add(line.formatted(counter, each * ROUNDS, parameters)));
  }
}
