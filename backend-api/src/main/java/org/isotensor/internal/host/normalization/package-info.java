/** The host kernels that normalize rows. */
@NullMarked
package org.isotensor.internal.host.normalization;

import org.jspecify.annotations.NullMarked;
