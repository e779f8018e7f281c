/**
 * What a step of replicas means, wherever they run. A {@code Driver} takes a {@code Snapshot} of
 * the store, a {@code Worker} turns it into {@code Partial} sums, those are added along the tree of
 * {@code Node}s, and the driver applies the root.
 */
@NullMarked
package org.isotensor.internal.replicas;

import org.jspecify.annotations.NullMarked;
