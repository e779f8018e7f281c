/** Checks of variables, lifetimes, limits, errors and threads. */
@NullMarked
package org.isotensor.tck.internal.lifetime;

import org.jspecify.annotations.NullMarked;
