package org.isotensor.benchmarks.report;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints the tables of targets for JMH's CSV file, and draws the charts whose files are named. */
public final class Report {
  private Report() {}

  public static void main(String[] args) throws IOException {
    if (args.length < 1 || args.length > 3) {
      System.err.println("usage: report RESULTS.csv [GENERATOR.svg [MODELS.svg]]");
      System.exit(2);
    }
    Scores scores = new Scores(Files.readAllLines(Path.of(args[0])));
    ModelReport models = new ModelReport(scores);
    print(
        models.tables()
            + ReproducibleReport.of(scores)
            + NarrowReport.of(scores)
            + TargetTable.of(scores));
    if (args.length > 1) {
      Files.writeString(Path.of(args[1]), GeneratorChart.of(scores));
    }
    if (args.length > 2) {
      Files.writeString(Path.of(args[2]), models.chart());
    }
  }

  static void print(String text) throws IOException {
    System.out.write(text.getBytes(StandardCharsets.UTF_8));
    System.out.flush();
  }
}
