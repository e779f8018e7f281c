package org.isotensor.spi;

import java.nio.Buffer;
import java.util.Optional;
import java.util.OptionalLong;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.jspecify.annotations.Nullable;

/**
 * Memory for tensors, behind opaque handles. The six abstract methods give a complete backend.
 * Every other method, here and in {@link Kernels}, may do as its default does, which is mostly to
 * return {@code null}, and leave that call to Isotensor's own implementation.
 *
 * <p><b>Arguments</b> are checked before they get here: no tensor is empty, none has more than 2^31
 * - 1 elements, and dtypes and ranks are those of {@link #capabilities}.
 *
 * <p><b>Ownership.</b> Isotensor owns every handle that a method returns, and passes it to {@link
 * #release} exactly once. It writes only to handles from {@link #allocate}, before their first
 * other use, unless {@link #canRewrite} allows more. A method that throws must free what it made.
 *
 * <p><b>Threads.</b> Any thread may call any method at any time. Several may read one handle, or
 * write disjoint ranges of it, at once. {@link #release} never overlaps another use of that handle,
 * and {@link #close} comes last, after every handle is released.
 *
 * <p><b>Buffers</b> are a {@code FloatBuffer}, {@code DoubleBuffer}, {@code IntBuffer} or {@code
 * LongBuffer} to match the dtype, or a {@code ByteBuffer} of 0 and 1 for {@code BOOL}. The bits of
 * a {@linkplain Capabilities#withNarrowDTypes narrow dtype} come in a {@code ShortBuffer} or a
 * {@code ByteBuffer}. Buffers may be on the heap or direct, in either byte order, and a source may
 * be read-only. The elements meant are those from the position to the limit. The engine may move
 * the position, and must not keep the buffer.
 *
 * @param <H> the type of handle
 */
public interface Engine<H> extends Kernels<H>, AutoCloseable {
  /** Returns the dtypes and the maximum rank that this engine holds. */
  Capabilities capabilities();

  /**
   * Returns new memory for a tensor. Its contents may be anything. After an {@link
   * OutOfMemoryError} or a {@link org.isotensor.MemoryLimitException}, from here or from a kernel,
   * Isotensor frees dropped tensors and tries once more.
   */
  H allocate(DType dtype, Shape shape);

  /** Copies {@code source} to the elements from the row-major index {@code offset} on. */
  void write(H handle, long offset, Buffer source);

  /** Fills {@code target} with the elements from the row-major index {@code offset} on. */
  void read(H handle, long offset, Buffer target);

  /** Frees a handle now, without waiting for garbage collection. */
  void release(H handle);

  /** Frees whatever the engine itself holds. Other engines stay usable. */
  @Override
  void close();

  /**
   * Returns a handle with the same row-major elements under another shape, best as a view of the
   * same memory. It is used for one call and released while {@code x} is still alive. By default
   * {@code x}'s own handle stands in, which suits an engine that takes shapes from {@link
   * Operand#shape}.
   */
  default @Nullable H reshape(Operand<H> x, Shape shape) {
    return null;
  }

  /**
   * Returns a copy of a variable's new value, for an engine that keeps long-lived tensors in other
   * memory. By default the variable shares the value's handle.
   */
  default @Nullable H variable(Operand<H> value) {
    return null;
  }

  /**
   * Returns whether {@link #write} may change this handle's elements after it has been used,
   * whichever method made it, so that variables are updated in place. That promises three things:
   * the handle shares its memory with no other that is still unreleased, later calls see the new
   * elements, and threads may read and write disjoint ranges of it at once.
   */
  default boolean canRewrite(H handle) {
    return false;
  }

  /**
   * Returns a tensor of the shared random stream, with exactly the bits of the shared generator,
   * which is the default. Leave kinds of distribution that you do not know to it.
   */
  default @Nullable H random(Distribution distribution, DType dtype, Shape shape, Seed seed) {
    return null;
  }

  /**
   * Returns kernels that give exactly the bits of version 1 of Isotensor's arithmetic for each call
   * that they do not decline, subnormals and the sign of zero included. In {@linkplain
   * org.isotensor.BackendOptions#reproducible reproducible mode} the engine's own methods get only
   * copies and operations without a float, and every other call is offered to these. By default
   * there are none. It is asked once, when a backend opens in that mode.
   */
  default @Nullable Kernels<H> reproducibleKernels() {
    return null;
  }

  /**
   * Returns the float32 product {@code x · weightsᵀ}, for an engine that reads {@linkplain
   * Capabilities#withNarrowDTypes narrow} weights faster than the host does. It must widen them
   * exactly, add in float32, and make no widened copy of the whole. It is not called in
   * reproducible mode.
   *
   * @param x float32, {@code [rows, in]}
   * @param weights {@code FLOAT16}, {@code BFLOAT16} or {@code INT8}, {@code [out, in]}
   * @param result {@code [rows, out]}
   */
  default @Nullable H narrowLinear(Operand<H> x, Operand<H> weights, Shape result) {
    return null;
  }

  /** Returns the engine's own generator, if it has one. It is used only when a user asks for it. */
  default Optional<EngineSampler<H>> sampler() {
    return Optional.empty();
  }

  /**
   * Returns the {@code float[]}, {@code double[]}, {@code int[]}, {@code long[]}, {@code short[]}
   * or {@code byte[]}, of the kind of its buffers, that holds exactly this handle's elements in
   * row-major order, so that the host kernels work on it in place. By default they copy through
   * {@link #read} and {@link #write}.
   */
  default @Nullable Object heapArray(H handle) {
    return null;
  }

  /**
   * For diagnostics and the test kit: returns one element, found by the underlying library's own
   * indexing rather than through {@link #read}. It is boxed as for {@link #constant}. For a narrow
   * dtype it is the bits, as a {@code Short} or a {@code Byte}.
   *
   * @param index one entry for each axis of the handle's row-major shape
   */
  default @Nullable Number elementAt(H handle, long... index) {
    return null;
  }

  /**
   * For diagnostics and the test kit: counts what this engine has allocated and not yet freed,
   * views and intermediate results included. It may be called after {@link #close}.
   */
  default OptionalLong liveAllocations() {
    return OptionalLong.empty();
  }
}
