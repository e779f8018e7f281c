/**
 * The benchmark of replicas, {@code bin/benchmark replicas}. It lives beside the example, because
 * Spark's libraries would change the class path of the other benchmarks.
 */
@NullMarked
package org.isotensor.examples.spark.scaling;

import org.jspecify.annotations.NullMarked;
