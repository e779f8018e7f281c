/**
 * A tensor's elements, wherever their memory is. Casts, broadcasts and slices are lazy views of
 * them, which are read a tile at a time.
 */
@NullMarked
package org.isotensor.internal.host.elements;

import org.jspecify.annotations.NullMarked;
