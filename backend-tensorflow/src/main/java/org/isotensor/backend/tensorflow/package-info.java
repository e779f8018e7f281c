/** The engine {@code tensorflow}, and exchange with TensorFlow's own tensors. */
@NullMarked
package org.isotensor.backend.tensorflow;

import org.jspecify.annotations.NullMarked;
