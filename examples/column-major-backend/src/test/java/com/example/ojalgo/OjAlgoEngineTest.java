package com.example.ojalgo;

import com.example.ojalgo.OjAlgoEngine.Handle;
import java.util.Arrays;
import java.util.OptionalLong;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;
import org.isotensor.tck.BackendVerification;

/** Runs the whole test kit on the six required methods. */
class OjAlgoEngineTest extends BackendVerification<Handle> {
  @Override
  protected BackendProvider provider() {
    return new OjAlgoProvider();
  }

  @Override
  protected BackendOptions options() {
    return BackendOptions.defaults().withSetting(OjAlgoProvider.KERNELS, "none");
  }

  /** Asks ojAlgo for the element, by its own column-major index. */
  @Override
  protected Number elementAt(Engine<Handle> engine, Handle handle, long[] index) {
    long[] reversed = new long[Math.max(1, index.length)];
    Arrays.setAll(reversed, axis -> axis < index.length ? index[index.length - 1 - axis] : 0);
    return switch (handle.dtype()) {
      case FLOAT32 -> handle.array().floatValue(reversed);
      case FLOAT64 -> handle.array().doubleValue(reversed);
      case INT32 -> handle.array().intValue(reversed);
      case INT64 -> handle.array().longValue(reversed);
      case BOOL -> handle.array().byteValue(reversed);
    };
  }

  @Override
  protected OptionalLong liveAllocations(Engine<Handle> engine) {
    return OptionalLong.of(((OjAlgoEngine) engine).live.get());
  }
}
