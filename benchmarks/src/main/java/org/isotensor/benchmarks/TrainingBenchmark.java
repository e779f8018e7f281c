package org.isotensor.benchmarks;

import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.examples.transformer.Corpus;
import org.isotensor.examples.transformer.LanguageModel;
import org.isotensor.examples.transformer.Transformer;
import org.isotensor.random.Seed;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times one training step of the example transformer, and prints the peak of its tensors' memory
 * and of the whole process's.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsPrepend = "-Xmx256m")
@Warmup(iterations = 6, time = 1)
@Measurement(iterations = 4, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public class TrainingBenchmark {
  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  private Backend k;
  private LanguageModel model;

  @Setup
  public void open() {
    k = Backends.open(backend);
    String printable =
        new SplittableRandom(1)
            .ints(20_000, ' ', '~')
            .mapToObj(Character::toString)
            .collect(Collectors.joining());
    model = LanguageModel.start(k, Transformer.TINY, new Corpus(printable), Seed.of(1));
  }

  @TearDown
  public void close() {
    System.out.printf(
        Locale.ROOT,
        "%nPeak on %s: %.1f MiB of tensors, %d MiB resident%n",
        backend,
        k.peakBytes() / 0x1p20,
        ResidentMemory.peakMebibytes());
    model.close();
    k.close();
  }

  @Benchmark
  public float step() {
    return model.trainer().step();
  }
}
