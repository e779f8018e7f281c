/** One reader, and where needed one writer, for each file format. */
@NullMarked
package org.isotensor.weights.internal.format;

import org.jspecify.annotations.NullMarked;
