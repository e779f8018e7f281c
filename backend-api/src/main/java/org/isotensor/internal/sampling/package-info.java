/**
 * The samplers that docs/random.md defines on top of the stream. No bit of them may change, so no
 * floating-point expression here may be reordered or fused.
 */
@NullMarked
package org.isotensor.internal.sampling;

import org.jspecify.annotations.NullMarked;
