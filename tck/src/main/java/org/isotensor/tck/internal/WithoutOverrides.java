package org.isotensor.tck.internal;

import java.nio.Buffer;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;

/** Hides everything but an engine's six required methods, so that Isotensor's defaults run. */
record WithoutOverrides(BackendProvider provider) implements BackendProvider {
  @Override
  public String name() {
    return provider.name();
  }

  @Override
  public int spiVersion() {
    return provider.spiVersion();
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    return new SixMethods<>(provider.create(options));
  }

  private record SixMethods<H>(Engine<H> engine) implements Engine<H> {
    @Override
    public Capabilities capabilities() {
      return engine.capabilities();
    }

    @Override
    public H allocate(DType dtype, Shape shape) {
      return engine.allocate(dtype, shape);
    }

    @Override
    public void write(H handle, long offset, Buffer source) {
      engine.write(handle, offset, source);
    }

    @Override
    public void read(H handle, long offset, Buffer target) {
      engine.read(handle, offset, target);
    }

    @Override
    public void release(H handle) {
      engine.release(handle);
    }

    @Override
    public void close() {
      engine.close();
    }
  }
}
