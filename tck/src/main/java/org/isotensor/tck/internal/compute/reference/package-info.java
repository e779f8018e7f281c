/**
 * The compute rules of the specification as plain scalar code: the value of each element, and how
 * far an engine may be from it. No value here comes from a backend or the host kernels.
 */
@NullMarked
package org.isotensor.tck.internal.compute.reference;

import org.jspecify.annotations.NullMarked;
