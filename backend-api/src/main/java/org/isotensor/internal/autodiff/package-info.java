/** Tapes and the backward pass. Each operation brings its own derivative, so none is known here. */
@NullMarked
package org.isotensor.internal.autodiff;

import org.jspecify.annotations.NullMarked;
