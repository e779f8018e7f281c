package org.isotensor.internal.runtime;

import java.util.function.Consumer;
import org.isotensor.BackendException;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.memory.Owner;
import org.isotensor.internal.memory.Storage;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are booked for one result. Closing gives them back, unless a tensor has taken them.
 */
public final class Reservation implements AutoCloseable {
  private final Core core;
  private final String op;
  private final DType dtype;
  private final Shape shape;
  private @Nullable Object handle;
  private boolean taken;

  /** Refuses a result that is past a limit. */
  public Reservation(Core core, String op, DType dtype, Shape shape) {
    this(core, op, dtype, shape, /* mayCollect= */ true);
  }

  private Reservation(Core core, String op, DType dtype, Shape shape, boolean mayCollect) {
    core.checkResult(op, dtype, shape);
    if (mayCollect) {
      core.memory.reserve(op, Core.bytes(dtype, shape));
    } else {
      core.memory.reserveWithoutCollecting(op, Core.bytes(dtype, shape));
    }
    this.core = core;
    this.op = op;
    this.dtype = dtype;
    this.shape = shape;
  }

  static Reservation withoutCollecting(Core core, String op, DType dtype, Shape shape) {
    return new Reservation(core, op, dtype, shape, /* mayCollect= */ false);
  }

  /** Returns a new tensor whose handle {@code filler} has written, unless it is empty. */
  public static Value filled(
      Core core, String op, DType dtype, Shape shape, Consumer<Object> filler) {
    try (Reservation room = new Reservation(core, op, dtype, shape)) {
      if (shape.size() > 0) {
        filler.accept(room.allocate());
      }
      return room.take(shape);
    }
  }

  /** Returns new memory for the result, which this reservation holds. */
  public Object allocate() {
    return hold(core.allocating(op, () -> core.engine.allocate(dtype, shape)));
  }

  /** Takes ownership of the result's handle. */
  public Object hold(@Nullable Object made) {
    if (made == null) {
      throw new BackendException(op + ": the engine " + core.name + " returned no handle");
    }
    handle = made;
    return made;
  }

  /** Returns the result, in the current scope. Its handle, if it needs one, has the given shape. */
  public Value take(Shape stored) {
    return take(stored, core.currentOwner());
  }

  public Value take(Shape stored, Owner owner) {
    return core.values.create(op, core, takeStorage(stored), dtype, shape, owner);
  }

  Storage takeStorage(Shape stored) {
    taken = true;
    return new Storage(core.memory, handle, stored, Core.bytes(dtype, shape));
  }

  @Override
  public void close() {
    if (!taken) {
      core.memory.free(handle, Core.bytes(dtype, shape));
    }
  }
}
