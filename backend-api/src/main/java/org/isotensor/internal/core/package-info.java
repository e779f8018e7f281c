/** The user API on top of an engine: everything that must not differ between engines. */
@NullMarked
package org.isotensor.internal.core;

import org.jspecify.annotations.NullMarked;
