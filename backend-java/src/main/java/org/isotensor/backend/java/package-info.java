/** The engine {@code java}: tensors in heap arrays, on which the host kernels work in place. */
@NullMarked
package org.isotensor.backend.java;

import org.jspecify.annotations.NullMarked;
