/** Elements on their way into an engine and out of it: uploads, downloads, constants and text. */
@NullMarked
package org.isotensor.internal.transfer;

import org.jspecify.annotations.NullMarked;
