package org.isotensor.benchmarks;

import java.nio.Buffer;
import java.util.Set;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;

/** An engine that stores and computes nothing, so that all of a call's time is the core's. */
final class IdleEngine implements BackendProvider, Engine<Object> {
  @Override
  public String name() {
    return "idle";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    return this;
  }

  @Override
  public Capabilities capabilities() {
    return Capabilities.of(Set.of(DType.FLOAT32), Shape.MAX_RANK);
  }

  @Override
  public Object allocate(DType dtype, Shape shape) {
    return new Object();
  }

  @Override
  public Object binary(BinaryOp op, Operand<Object> a, Operand<Object> b, Shape result) {
    return new Object();
  }

  @Override
  public void write(Object handle, long offset, Buffer source) {}

  @Override
  public void read(Object handle, long offset, Buffer target) {}

  @Override
  public void release(Object handle) {}

  @Override
  public void close() {}
}
