/** Finds providers, chooses one and starts its engine. */
@NullMarked
package org.isotensor.internal.discovery;

import org.jspecify.annotations.NullMarked;
