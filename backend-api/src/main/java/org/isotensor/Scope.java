package org.isotensor;

/**
 * Closes the tensors that its thread made, on its backend, while it was the innermost open scope.
 * Only that thread may use or close it; anything else is an {@link IllegalStateException}.
 */
public interface Scope extends AutoCloseable {
  /**
   * Moves one of this scope's tensors to the enclosing scope, or to the caller if there is none,
   * and returns it. A tensor that this scope does not own stays where it is.
   */
  Tensor keep(Tensor tensor);

  /**
   * Takes one of this scope's tensors out of every scope and returns it. The caller closes it, or
   * hands it to another thread to {@link #adopt}.
   *
   * @throws IllegalArgumentException if another scope owns it
   */
  Tensor detach(Tensor tensor);

  /**
   * Takes ownership of a tensor that is in no scope, and returns it.
   *
   * @throws IllegalArgumentException if another scope owns it
   */
  Tensor adopt(Tensor tensor);

  /**
   * Closes this scope's tensors. A second call does nothing.
   *
   * @throws IllegalStateException if an inner scope is still open; nothing is closed then
   */
  @Override
  void close();
}
