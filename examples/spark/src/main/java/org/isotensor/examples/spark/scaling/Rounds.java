package org.isotensor.examples.spark.scaling;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** The sides of a comparison take turns in each round, so that all meet the same load. */
record Rounds(int warmUp, int measured) {
  /** Returns the results of the measured rounds. */
  <T> List<T> of(Supplier<T> round) {
    List<T> results = new ArrayList<>();
    while (results.size() < warmUp + measured) {
      results.add(round.get());
    }
    return results.subList(warmUp, results.size());
  }

  static <T> double median(List<T> results, ToDoubleFunction<T> figure) {
    return new Median().evaluate(results.stream().mapToDouble(figure).toArray());
  }

  static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
