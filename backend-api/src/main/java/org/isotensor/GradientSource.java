package org.isotensor;

/** What a gradient can be taken with respect to: a {@link Tensor} or a {@link Variable}. */
public interface GradientSource {
  /** Returns the dimensions. */
  Shape shape();

  /** Returns the type of the elements. */
  DType dtype();

  /** Returns the backend that holds the elements. */
  Backend backend();
}
