/** Trains a transformer, and initializes a table that is too large for one machine, on Spark. */
@NullMarked
package org.isotensor.examples.spark;

import org.jspecify.annotations.NullMarked;
