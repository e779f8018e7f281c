/** Initializes a table that is too large for one machine, on Apache Spark. */
@NullMarked
package org.isotensor.examples.spark;

import org.jspecify.annotations.NullMarked;
