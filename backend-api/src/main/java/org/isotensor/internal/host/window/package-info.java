/** The host kernels that slide a window over images. */
@NullMarked
package org.isotensor.internal.host.window;

import org.jspecify.annotations.NullMarked;
