package org.isotensor.backend.tensorflow;

import static org.tensorflow.internal.c_api.global.tensorflow.TFE_DeleteTensorHandle;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_TensorHandleDeviceMemorySize;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_TensorHandleResolve;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_DeleteTensor;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_TensorData;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_TensorMaybeMove;

import com.sun.jna.Function;
import com.sun.jna.Platform;
import org.tensorflow.internal.c_api.TFE_TensorHandle;
import org.tensorflow.internal.c_api.TF_Tensor;

/**
 * Gives the pages of freed results back to the system. With oneDNN, TensorFlow takes large blocks
 * from a pool that never shrinks, and choosing another allocator would choose it for the whole
 * process. Faulting pages in again is slow, so some smaller blocks keep theirs, as under malloc.
 */
final class PooledMemory {
  /** TensorFlow takes smaller blocks from malloc. */
  static final long SMALLEST_BLOCK = 256 << 10;

  private static final long ALWAYS_RETURNED = 32 << 20;
  private static final long MOST_SPARE = 256 << 20;

  /** A multiple of every page size. */
  private static final long PAGE = 64 << 10;

  private static final int MADV_DONTNEED = 4;

  /** The bytes that were freed with their pages kept, less those that results have taken since. */
  private static long spare;

  private PooledMemory() {}

  /** Takes note of an op's result. */
  static void taken(TFE_TensorHandle result, Status status) {
    long bytes = pooledBytes(result, status);
    if (bytes > 0 && bytes < ALWAYS_RETURNED) {
      takeSpare(bytes);
    }
  }

  static void delete(TFE_TensorHandle handle, Status status) {
    long bytes = pooledBytes(handle, status);
    TF_Tensor tensor = bytes > 0 ? TFE_TensorHandleResolve(handle, status.pointer()) : null;
    TFE_DeleteTensorHandle(handle);
    if (tensor != null) {
      // Only the last reference to memory from TensorFlow's own allocator may move.
      if (TF_TensorMaybeMove(tensor) != null && !keepAsSpare(bytes)) {
        discardPages(TF_TensorData(tensor).address(), bytes);
      }
      TF_DeleteTensor(tensor);
    }
  }

  private static long pooledBytes(TFE_TensorHandle handle, Status status) {
    long bytes =
        Internals.ONE_DNN_IS_ON ? TFE_TensorHandleDeviceMemorySize(handle, status.pointer()) : 0;
    return bytes >= SMALLEST_BLOCK ? bytes : 0;
  }

  private static synchronized void takeSpare(long bytes) {
    spare = Math.max(0, spare - bytes);
  }

  private static synchronized boolean keepAsSpare(long bytes) {
    boolean fits = bytes < ALWAYS_RETURNED && spare + bytes <= MOST_SPARE;
    if (fits) {
      spare += bytes;
    }
    return fits;
  }

  /** Spares the pages at both ends, which other blocks may share. */
  private static void discardPages(long address, long bytes) {
    long start = (address + PAGE - 1) & -PAGE;
    long end = (address + bytes) & -PAGE;
    Function.getFunction(Platform.C_LIBRARY_NAME, "madvise")
        .invokeInt(new Object[] {start, end - start, MADV_DONTNEED});
  }
}
