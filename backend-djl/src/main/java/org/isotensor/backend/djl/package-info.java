/** The engine {@code djl}, and exchange with DJL's own arrays. */
@NullMarked
package org.isotensor.backend.djl;

import org.jspecify.annotations.NullMarked;
