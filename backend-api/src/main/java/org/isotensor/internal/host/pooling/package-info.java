/** Pooling and resizing, which both make each pixel from a box of neighbouring pixels. */
@NullMarked
package org.isotensor.internal.host.pooling;

import org.jspecify.annotations.NullMarked;
