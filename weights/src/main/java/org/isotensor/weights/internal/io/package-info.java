/** Files, buffers and text, whatever the format. */
@NullMarked
package org.isotensor.weights.internal.io;

import org.jspecify.annotations.NullMarked;
