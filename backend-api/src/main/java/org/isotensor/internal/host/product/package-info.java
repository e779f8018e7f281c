/** The host kernel of the matrix product. */
@NullMarked
package org.isotensor.internal.host.product;

import org.jspecify.annotations.NullMarked;
