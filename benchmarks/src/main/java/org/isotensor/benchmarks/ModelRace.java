package org.isotensor.benchmarks;

import ai.djl.Device;
import ai.djl.ndarray.NDManager;
import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.benchmarks.models.Model;
import org.isotensor.benchmarks.models.Run;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times a step of a whole model against the same model on DJL alone, and compares their memory. */
@Warmup(iterations = 1, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 6, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public abstract class ModelRace extends RatioBenchmark {
  /** What the first two steps add to the model and its optimizer, once for each fork. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Mebibytes {
    public double live;
    public double resident;
  }

  @Param public Model model;

  private NDManager manager;
  private Backend k;
  private Run ours;
  private Run theirs;
  private double live;
  private double resident;

  abstract Backend openBackend();

  @Setup
  public void open() {
    manager = NDManager.newBaseManager(Device.cpu(), "PyTorch");
    theirs = model.on(manager);
    long before = ResidentMemory.mebibytes() - ResidentMemory.fileMebibytes();
    FirstSteps expected = FirstSteps.of(theirs);
    resident = (double) (ResidentMemory.peakMebibytes() - ResidentMemory.fileMebibytes() - before);

    k = openBackend();
    ours = model.on(k);
    long idle = k.liveBytes();
    FirstSteps.of(ours).checkAgainst(expected);
    live = (double) (k.peakBytes() - idle) / 0x1p20;
    Compilation.settle(ours::step);
  }

  @TearDown
  public void close() {
    k.close();
    manager.close();
  }

  @Benchmark
  public void step(Turns turns, Mebibytes memory) {
    turns.take(ours::step, theirs::step);
    memory.live = live * (double) turns.medians;
    memory.resident = resident * (double) turns.medians;
  }
}
