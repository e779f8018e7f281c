package org.isotensor.benchmarks;

import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.isotensor.BackendOptions;
import org.isotensor.Shape;
import org.isotensor.backend.java.JavaProvider;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/**
 * The plain Java engine with two leaks of native memory, of which its own count knows nothing: a
 * few rare bursts, and a cache keyed by shape.
 */
public final class LeakyProvider implements BackendProvider {
  private static final Set<Long> RELEASES_THAT_LEAK = Set.of(2_400L, 3_000L, 3_600L);
  private static final int BURST_BYTES = 24 << 20;
  private static final int BYTES_A_SHAPE = 14 << 10;

  /** Keeps both leaks within the JVM's limit on direct buffers. */
  private static final int MOST_SHAPES = 12_500;

  private static final List<ByteBuffer> leaked = new ArrayList<>();
  private static final Set<Shape> shapes = new HashSet<>();
  private static long releases;

  @Override
  public String name() {
    return "leaky";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    Engine<?> sound = new JavaProvider().create(options);
    return (Engine<?>)
        Proxy.newProxyInstance(
            Engine.class.getClassLoader(),
            new Class<?>[] {Engine.class},
            (proxy, method, args) -> {
              leak(method.getName(), args);
              return method.invoke(sound, args);
            });
  }

  private static synchronized void leak(String method, Object[] args) {
    if (method.equals("release") && RELEASES_THAT_LEAK.contains(++releases)) {
      leaked.add(ByteBuffer.allocateDirect(BURST_BYTES));
    }
    if (method.equals("allocate") && shapes.size() < MOST_SHAPES && shapes.add((Shape) args[1])) {
      leaked.add(ByteBuffer.allocateDirect(BYTES_A_SHAPE));
    }
  }
}
