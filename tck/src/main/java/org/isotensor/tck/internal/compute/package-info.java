/** The checks of compute and of gradients. */
@NullMarked
package org.isotensor.tck.internal.compute;

import org.jspecify.annotations.NullMarked;
