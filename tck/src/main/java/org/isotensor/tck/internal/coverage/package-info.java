/**
 * Takes every kernel through every situation in which engines have special paths. {@code
 * KernelTable} has the kernels, and {@code CoverageChecks} the situations.
 */
@NullMarked
package org.isotensor.tck.internal.coverage;

import org.jspecify.annotations.NullMarked;
