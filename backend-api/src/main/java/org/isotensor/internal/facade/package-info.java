/** The objects that {@link org.isotensor.Backends} hands out. */
@NullMarked
package org.isotensor.internal.facade;

import org.jspecify.annotations.NullMarked;
