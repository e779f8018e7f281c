/** What every reader produces: stored tensors, and the graph around them. */
@NullMarked
package org.isotensor.weights.internal.model;

import org.jspecify.annotations.NullMarked;
