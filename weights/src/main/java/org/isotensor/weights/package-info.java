/**
 * Reads other frameworks' weights, starting at {@link org.isotensor.weights.Weights}, and saves and
 * restores checkpoints.
 */
@NullMarked
package org.isotensor.weights;

import org.jspecify.annotations.NullMarked;
