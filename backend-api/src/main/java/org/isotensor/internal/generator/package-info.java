/**
 * The random stream that docs/random.md defines. No bit of it may change, so no floating-point
 * expression here may be reordered or fused.
 *
 * <p>The work is done in many short loops over arrays with one index, because those are what
 * HotSpot 17 turns into vector instructions. Joining two of them can make both several times
 * slower.
 */
@NullMarked
package org.isotensor.internal.generator;

import org.jspecify.annotations.NullMarked;
