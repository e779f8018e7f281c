package org.isotensor.benchmarks;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times a kernel of the {@code java} engine against PyTorch's through DJL, in one JVM with no flag
 * and in one with the Vector API.
 */
@Warmup(iterations = 1, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls open().
public abstract class HostKernelBenchmark extends RatioBenchmark {
  /** Only the Java side has to wait for the compiler. */
  private static final long COMPILING_MILLIS = 1500;

  IsotensorPeer java;
  DjlPeer djl;
  private Job ours;
  private Job theirs;

  /** Both methods get generators in the same state. */
  abstract Job onJava(SplittableRandom random);

  abstract Job onDjl(SplittableRandom random);

  @Setup
  public void open() {
    java = new IsotensorPeer("java");
    djl = new DjlPeer();
    ours = onJava(new SplittableRandom(1));
    theirs = onDjl(new SplittableRandom(1));
    ours.checkAgainst(theirs);
    TimedBlock.repeat(ours.work(), COMPILING_MILLIS);
  }

  @TearDown
  public void close() {
    java.close();
    djl.close();
  }

  @Benchmark
  public void noFlag(Turns turns) {
    turns.take(ours.work(), theirs.work());
  }

  @Benchmark
  @Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
  public void vectorApi(Turns turns) {
    turns.take(ours.work(), theirs.work());
  }
}
