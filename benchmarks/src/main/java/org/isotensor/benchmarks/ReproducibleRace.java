package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.benchmarks.models.Model;
import org.isotensor.benchmarks.models.Run;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times a step of a whole model in reproducible mode, against a baseline that gives its answers.
 */
@Warmup(iterations = 1, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 6, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the set-up.
public abstract class ReproducibleRace extends RatioBenchmark {
  @Param({"TRANSFORMER", "LSTM", "DECODING", "RESNET_18", "MOBILENET_V2"})
  public Model model;

  @Param({"nd4j", "tensorflow", "djl"})
  public String backend;

  private Backend k;
  private Run ours;
  private Run theirs;

  final void start(Run baseline) {
    k = Backends.open(backend, BackendOptions.defaults().withReproducible(true));
    ours = model.on(k);
    theirs = baseline;
    FirstSteps.of(ours).checkAgainst(FirstSteps.of(theirs));
    Compilation.settle(
        () -> {
          ours.step();
          theirs.step();
        });
  }

  final void stop() {
    k.close();
  }

  @Benchmark
  public void step(Turns turns) {
    turns.take(ours::step, theirs::step);
  }
}
