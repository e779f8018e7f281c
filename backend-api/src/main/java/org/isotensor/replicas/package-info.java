/**
 * Data-parallel training whose result does not depend on the number of workers. Start at {@link
 * org.isotensor.replicas.Replicas}.
 */
@NullMarked
package org.isotensor.replicas;

import org.jspecify.annotations.NullMarked;
