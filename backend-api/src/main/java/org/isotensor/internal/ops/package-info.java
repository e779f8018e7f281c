/**
 * The operations, one file for each family. A family is an interface whose default methods are
 * those of {@link org.isotensor.Tensor}. They make their derivatives from ordinary operations, so
 * that an outer tape can record those too.
 */
@NullMarked
package org.isotensor.internal.ops;

import org.jspecify.annotations.NullMarked;
