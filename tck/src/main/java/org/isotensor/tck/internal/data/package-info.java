/** Checks of data, layout, shapes, constants and ranges. */
@NullMarked
package org.isotensor.tck.internal.data;

import org.jspecify.annotations.NullMarked;
