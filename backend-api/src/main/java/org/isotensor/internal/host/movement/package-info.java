/** The host kernels that put elements in other places. */
@NullMarked
package org.isotensor.internal.host.movement;

import org.jspecify.annotations.NullMarked;
