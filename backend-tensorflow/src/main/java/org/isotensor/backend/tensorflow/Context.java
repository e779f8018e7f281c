package org.isotensor.backend.tensorflow;

import static org.tensorflow.internal.c_api.global.tensorflow.TFE_ContextOptionsSetConfig;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_DeleteContext;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_DeleteContextOptions;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_NewContext;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_NewContextOptions;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.LongAdder;
import org.bytedeco.javacpp.Pointer;
import org.tensorflow.internal.c_api.TFE_Context;
import org.tensorflow.internal.c_api.TFE_ContextOptions;
import org.tensorflow.internal.c_api.TFE_TensorHandle;
import org.tensorflow.proto.ConfigProto;

/**
 * An eager context, which all threads share, and the count of its tensor handles. No pointer in
 * this adapter has a JavaCPP deallocator, so JavaCPP's cap never refuses one, and neither the
 * collector nor a caller's PointerScope frees one.
 */
final class Context implements AutoCloseable {
  private final TFE_Context pointer;
  private final LongAdder liveHandles = new LongAdder();

  Context(int threads) {
    byte[] config =
        ConfigProto.newBuilder()
            .setIntraOpParallelismThreads(threads)
            .setInterOpParallelismThreads(1)
            .putDeviceCount("GPU", 0)
            .build()
            .toByteArray();
    ByteBuffer bytes = ByteBuffer.allocateDirect(config.length).put(0, config);
    TFE_ContextOptions options = TFE_NewContextOptions();
    try (Status status = new Status()) {
      TFE_ContextOptionsSetConfig(options, new Pointer(bytes), config.length, status.pointer());
      status.check("configuration");
      pointer = Internals.withOwnThreadPool(() -> TFE_NewContext(options, status.pointer()));
      status.check("start");
    } finally {
      TFE_DeleteContextOptions(options);
      Reference.reachabilityFence(bytes);
    }
  }

  TFE_Context pointer() {
    return pointer;
  }

  void count() {
    liveHandles.increment();
  }

  void delete(TFE_TensorHandle handle, Status status) {
    PooledMemory.delete(handle, status);
    liveHandles.decrement();
  }

  long liveHandles() {
    return liveHandles.sum();
  }

  @Override
  public void close() {
    TFE_DeleteContext(pointer);
  }
}
