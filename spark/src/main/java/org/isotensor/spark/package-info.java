/**
 * Runs the replicas of a training step on Apache Spark. Start at {@link
 * org.isotensor.spark.SparkReplicas}.
 */
@NullMarked
package org.isotensor.spark;

import org.jspecify.annotations.NullMarked;
