package org.isotensor.backend.tensorflow;

import static org.tensorflow.internal.c_api.global.tensorflow.TF_AllocateTensor;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_NewTensor;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.jspecify.annotations.Nullable;
import org.tensorflow.internal.c_api.Deallocator_Pointer_long_Pointer;
import org.tensorflow.internal.c_api.TF_Tensor;

/**
 * Allocates uninitialised tensors, whose memory TensorFlow owns and frees. Large ones come from
 * plain malloc: glibc seldom reuses a freed block for TensorFlow's aligned requests, and faulting
 * in new pages takes longer than filling them. With oneDNN, this also keeps them out of its pool.
 */
final class Allocator {
  /** TensorFlow copies data that is aligned to less. */
  private static final int ALIGNMENT = 64;

  private static final Deallocator_Pointer_long_Pointer FREE =
      new Deallocator_Pointer_long_Pointer() {
        @Override
        public void call(Pointer data, long bytes, Pointer block) {
          Pointer.free(block);
        }

        // Untracked, so that JavaCPP's cap cannot refuse it and no PointerScope frees it.
        @Override
        @SuppressWarnings("TypeParameterUnusedInFormals") // JavaCPP's signature.
        protected <P extends Pointer> @Nullable P deallocator(Deallocator unused) {
          return null;
        }
      };

  private Allocator() {}

  /** Returns null, or a tensor without data, if the system has no memory. */
  static @Nullable TF_Tensor tensor(DType dtype, Shape shape, long bytes) {
    int type = Attributes.code(dtype);
    if (bytes < PooledMemory.SMALLEST_BLOCK) {
      return TF_AllocateTensor(type, shape.toLongArray(), shape.rank(), bytes);
    }
    Pointer block = Pointer.malloc(bytes + ALIGNMENT);
    if (block == null) {
      return null;
    }
    Pointer data = new BytePointer(block).getPointer(-block.address() & (ALIGNMENT - 1));
    return TF_NewTensor(type, shape.toLongArray(), shape.rank(), data, bytes, FREE, block);
  }
}
