package org.isotensor.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Races the whole models, prints their tables, and leaves the scores and the chart in a folder. */
public final class Headline {
  private Headline() {}

  public static void main(String[] args) throws IOException, RunnerException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    Path scores = folder.resolve("models.csv");
    Path chart = folder.resolve("models.svg");
    new Runner(
            new OptionsBuilder()
                .include("WholeModel")
                .shouldFailOnError(true)
                .resultFormat(ResultFormatType.CSV)
                .result(scores.toString())
                .build())
        .run();
    ModelReport report = new ModelReport(new Scores(Files.readAllLines(scores)));
    Files.writeString(chart, report.chart());
    Report.print("\n" + report.tables() + "The chart is in " + chart + "\n");
  }
}
