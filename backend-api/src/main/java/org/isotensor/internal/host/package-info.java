/**
 * The host kernels: every primitive in plain Java, for any engine. They work on {@link
 * org.isotensor.internal.host.Elements}, which hides where a tensor's memory is. Casts, broadcasts
 * and other movements are lazy views of it, which are read a tile at a time.
 */
@NullMarked
package org.isotensor.internal.host;

import org.jspecify.annotations.NullMarked;
