package org.isotensor.benchmarks;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.benchmarks.models.StoredLlama;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Decodes with narrow weights against float32 ones on the same engine, and compares their bytes.
 */
@Warmup(iterations = 1, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 9, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public abstract class NarrowRace extends RatioBenchmark {
  /** Rounded weights move no logit by more than this share of the largest. */
  private static final double TOLERANCE = 0.05;

  /** The bytes with narrow weights over those with float32, once for each fork. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Bytes {
    public double loaded;
    public double loading;
    public double decoding;
  }

  @Param({"BFLOAT16", "FLOAT16", "INT8"})
  public DType weights;

  private Backend ofNarrow;
  private Backend ofWide;
  private StoredLlama narrow;
  private StoredLlama wide;

  abstract String engine();

  @Setup
  public void open() throws IOException {
    ofNarrow = Backends.open(engine());
    ofWide = Backends.open(engine());
    narrow = new StoredLlama(ofNarrow, weights);
    wide = new StoredLlama(ofWide, DType.FLOAT32);
    Job.checkAnswer(narrow.step(), wide.step(), TOLERANCE);
    Compilation.settle(
        () -> {
          narrow.step();
          wide.step();
        });
  }

  @TearDown
  public void close() {
    ofNarrow.close();
    ofWide.close();
  }

  @Benchmark
  public void step(Turns turns, Bytes bytes) {
    turns.take(narrow::step, wide::step);
    bytes.loaded = (double) (turns.medians * narrow.modelBytes()) / (double) wide.modelBytes();
    bytes.loading = (double) (turns.medians * narrow.loadingPeak()) / (double) wide.loadingPeak();
    bytes.decoding = (double) (turns.medians * narrow.peak()) / (double) wide.peak();
  }
}
