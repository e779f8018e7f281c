/** The threads that the generator and the host kernels share. */
@NullMarked
package org.isotensor.internal.parallel;

import org.jspecify.annotations.NullMarked;
