/** Checks of the random stream and of engine samplers, and their reference. */
@NullMarked
package org.isotensor.tck.internal.random;

import org.jspecify.annotations.NullMarked;
