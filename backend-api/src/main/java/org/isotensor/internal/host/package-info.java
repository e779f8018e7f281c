/**
 * The host kernels: plain Java that works on any engine's memory, in one package for each family.
 */
@NullMarked
package org.isotensor.internal.host;

import org.jspecify.annotations.NullMarked;
