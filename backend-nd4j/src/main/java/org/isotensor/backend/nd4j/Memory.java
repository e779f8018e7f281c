package org.isotensor.backend.nd4j;

import java.util.concurrent.atomic.AtomicLong;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.MemoryLimitException;

/** An uninitialised block from ND4J's allocator, outside any workspace and JavaCPP's cap. */
final class Memory {
  private final Pointer block;
  private final AtomicLong live;

  Memory(long bytes, AtomicLong live) {
    this.live = live;
    this.block = allocate(bytes);
    live.incrementAndGet();
  }

  long address() {
    return block.address();
  }

  void free() {
    Native.OPS.freeHost(block);
    live.decrementAndGet();
  }

  private static Pointer allocate(long bytes) {
    try {
      return Native.OPS.mallocHost(bytes, 0);
    } catch (RuntimeException badAlloc) {
      throw new MemoryLimitException(
          "nd4j: the system refused " + bytes + " bytes of native memory", badAlloc);
    }
  }
}
