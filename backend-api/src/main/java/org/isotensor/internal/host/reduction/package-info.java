/** The host kernels that sum, search or sort along an axis. */
@NullMarked
package org.isotensor.internal.host.reduction;

import org.jspecify.annotations.NullMarked;
