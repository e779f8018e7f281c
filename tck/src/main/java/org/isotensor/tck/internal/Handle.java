package org.isotensor.tck.internal;

import java.nio.Buffer;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;

/** A handle that a check holds itself, to call an engine with nothing in between. */
public record Handle(Engine<Object> engine, Object raw, DType dtype, Shape shape)
    implements AutoCloseable {
  /** Allocates without writing. */
  public static Handle allocate(Engine<Object> engine, DType dtype, Shape shape) {
    return new Handle(engine, engine.allocate(dtype, shape), dtype, shape);
  }

  /** Allocates and writes. */
  public static Handle of(Engine<Object> engine, Elements content, Shape shape) {
    Handle handle = allocate(engine, content.dtype(), shape);
    handle.write(0, content);
    return handle;
  }

  public void write(long offset, Elements content) {
    engine.write(raw, offset, BufferKind.ARRAY.of(content));
  }

  public Elements read(long offset, int count) {
    Buffer target = BufferKind.ARRAY.allocate(dtype, count);
    engine.read(raw, offset, target);
    return BufferKind.contents(dtype, target);
  }

  public Elements read() {
    return read(0, (int) shape.size());
  }

  public Operand<Object> operand() {
    return new Operand<>(raw, dtype, shape);
  }

  @Override
  public void close() {
    engine.release(raw);
  }
}
