package org.isotensor.benchmarks;

import ai.djl.Device;
import ai.djl.ndarray.NDManager;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Races reproducible mode with the Vector API against DJL's own autograd. */
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
@SuppressWarnings("NullAway.Init") // JMH calls open().
public class ReproducibleVectorBenchmark extends ReproducibleRace {
  private NDManager manager;

  @Setup
  public void open() {
    manager = NDManager.newBaseManager(Device.cpu(), "PyTorch");
    start(model.on(manager));
  }

  @TearDown
  public void close() {
    stop();
    manager.close();
  }
}
