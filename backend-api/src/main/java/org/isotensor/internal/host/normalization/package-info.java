/** The host kernels of softmax, the normalizations and cross-entropy. */
@NullMarked
package org.isotensor.internal.host.normalization;

import org.jspecify.annotations.NullMarked;
