/**
 * What an engine's adapter implements: a {@link org.isotensor.spi.BackendProvider}, and the six
 * required methods of an {@link org.isotensor.spi.Engine}.
 */
@NullMarked
package org.isotensor.spi;

import org.jspecify.annotations.NullMarked;
