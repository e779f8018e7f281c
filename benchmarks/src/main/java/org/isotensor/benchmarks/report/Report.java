package org.isotensor.benchmarks.report;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Prints the table of targets for JMH's CSV file, and writes the chart if a second file is named.
 */
public final class Report {
  private Report() {}

  public static void main(String[] args) throws IOException {
    if (args.length < 1 || args.length > 2) {
      System.err.println("usage: report RESULTS.csv [CHART.svg]");
      System.exit(2);
    }
    Scores scores = new Scores(Files.readAllLines(Path.of(args[0])));
    System.out.write(TargetTable.of(scores).getBytes(StandardCharsets.UTF_8));
    System.out.flush();
    if (args.length == 2) {
      Files.writeString(Path.of(args[1]), GeneratorChart.of(scores));
    }
  }
}
