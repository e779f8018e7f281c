package org.isotensor.examples;

import java.nio.Buffer;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;

/** The memory of the {@code java} engine behind the six required methods, and nothing else. */
final class SixMethodProvider implements BackendProvider {
  static final String NAME = "six";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    BackendProvider java =
        Backends.discover().providers().stream()
            .filter(provider -> provider.name().equals("java"))
            .findAny()
            .orElseThrow();
    return new SixMethods<>(java.create(options));
  }

  private record SixMethods<H>(Engine<H> memory) implements Engine<H> {
    @Override
    public Capabilities capabilities() {
      return memory.capabilities();
    }

    @Override
    public H allocate(DType dtype, Shape shape) {
      return memory.allocate(dtype, shape);
    }

    @Override
    public void write(H handle, long offset, Buffer source) {
      memory.write(handle, offset, source);
    }

    @Override
    public void read(H handle, long offset, Buffer target) {
      memory.read(handle, offset, target);
    }

    @Override
    public void release(H handle) {
      memory.release(handle);
    }

    @Override
    public void close() {
      memory.close();
    }
  }
}
