package org.isotensor.benchmarks;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times pieces of ordinary model code against the engine used directly, as well as it can be. The
 * baseline of the {@code java} engine is DJL.
 */
@Warmup(iterations = 1, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public class ModelBenchmark extends RatioBenchmark {
  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  @Param({"rowTimesTransposed", "splitGradient", "addToRows", "appendAndScore", "topK"})
  public String piece;

  private ModelCode isotensor;
  private ModelCode direct;
  private Job ours;
  private Job theirs;

  @Setup
  public void open() {
    isotensor = new IsotensorModelCode(backend);
    direct =
        switch (backend) {
          case "nd4j" -> new Nd4jModelCode();
          case "tensorflow" -> new TensorFlowModelCode();
          default -> new DjlModelCode();
        };
    ours = jobOf(isotensor);
    theirs = jobOf(direct);
    ours.checkAgainst(theirs);
    // A gradient runs through so much code that the compiler needs seconds to reach it all.
    long compilingMillis = piece.equals("splitGradient") ? 6000 : 1000;
    TimedBlock.repeat(theirs.work(), compilingMillis / 4);
    TimedBlock.repeat(ours.work(), compilingMillis);
  }

  @TearDown
  public void close() {
    isotensor.close();
    direct.close();
  }

  @Benchmark
  public void run(Turns turns) {
    turns.take(ours.work(), theirs.work());
  }

  private Job jobOf(ModelCode code) {
    SplittableRandom random = new SplittableRandom(1);
    return switch (piece) {
      case "rowTimesTransposed" ->
          code.rowTimesTransposed(Sample.of(random, 1, 2048), Sample.of(random, 5632, 2048));
      case "splitGradient" ->
          code.splitGradient(
              Sample.of(random, 32, 256, 64),
              Stream.generate(() -> Sample.of(random, 32, 1, 64)).limit(256).toList());
      case "addToRows" ->
          code.addToRows(
              Sample.of(random, 100_000, 64),
              random.ints(0, 100_000).distinct().limit(256).toArray(),
              Sample.of(random, 256, 64));
      case "appendAndScore" ->
          code.appendAndScore(
              Sample.of(random, 16, 4096, 64),
              2048,
              Sample.of(random, 16, 1, 64),
              Sample.of(random, 16, 1, 64));
      case "topK" -> code.topK(Sample.of(random, 128_256), 50);
      default -> throw new IllegalArgumentException("piece is " + piece + ", which is unknown");
    };
  }
}
