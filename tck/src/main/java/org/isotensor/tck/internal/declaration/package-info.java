/** Checks of what a provider declares, and of its discovery. */
@NullMarked
package org.isotensor.tck.internal.declaration;

import org.jspecify.annotations.NullMarked;
