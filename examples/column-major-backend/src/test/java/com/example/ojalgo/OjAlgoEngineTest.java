package com.example.ojalgo;

import com.example.ojalgo.OjAlgoEngine.Handle;
import java.util.Arrays;
import java.util.OptionalLong;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;
import org.isotensor.tck.BackendVerification;
import org.ojalgo.structure.StructureAnyD;

/** Runs the whole test kit on the six required methods. */
class OjAlgoEngineTest extends BackendVerification<Handle> {
  @Override
  protected BackendProvider provider() {
    return new OjAlgoProvider();
  }

  @Override
  protected BackendOptions options() {
    // Leaves the checks past 2^24 elements to the subclass, whose engine reads and writes alike.
    return BackendOptions.defaults()
        .withMaxBytes(512L << 20)
        .withSetting(OjAlgoProvider.KERNELS, "none");
  }

  /** Asks ojAlgo for the element, by its own column-major index. */
  @Override
  protected Number elementAt(Engine<Handle> engine, Handle handle, long[] index) {
    long[] reversed = new long[Math.max(1, index.length)];
    Arrays.setAll(reversed, axis -> axis < index.length ? index[index.length - 1 - axis] : 0);
    long offset = StructureAnyD.index(handle.dims(), reversed);
    return switch (handle.dtype()) {
      case FLOAT32 -> handle.array().floatValue(offset);
      case FLOAT64 -> handle.array().doubleValue(offset);
      case INT32 -> handle.array().intValue(offset);
      case INT64 -> handle.array().longValue(offset);
      case BOOL -> handle.array().byteValue(offset);
      default -> throw new AssertionError("undeclared dtype " + handle.dtype());
    };
  }

  @Override
  protected OptionalLong liveAllocations(Engine<Handle> engine) {
    return OptionalLong.of(((OjAlgoEngine) engine).live.get());
  }
}
