/** The host kernels that compute each element from the same element of each operand. */
@NullMarked
package org.isotensor.internal.host.elementwise;

import org.jspecify.annotations.NullMarked;
