/** The host kernels of attention and rotary positions. */
@NullMarked
package org.isotensor.internal.host.attention;

import org.jspecify.annotations.NullMarked;
