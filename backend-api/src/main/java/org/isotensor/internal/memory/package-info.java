/** Who holds an engine's handles, and when they are freed. */
@NullMarked
package org.isotensor.internal.memory;

import org.jspecify.annotations.NullMarked;
