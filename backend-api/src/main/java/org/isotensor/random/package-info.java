/** Seeds and distributions: the two values that decide every bit of a random tensor. */
@NullMarked
package org.isotensor.random;

import org.jspecify.annotations.NullMarked;
