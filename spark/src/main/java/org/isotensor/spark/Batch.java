package org.isotensor.spark;

import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;

/** The rows of one step, on the driver. */
interface Batch<T> {
  /** Returns a partition for each task, whose one element is the shares of its replicas. */
  JavaRDD<List<List<T>>> sharesOf(Tasks tasks);

  /** Deletes the files of the shuffles from {@link #sharesOf} to an RDD, and none of the user's. */
  default void deleteShufflesUpTo(RDD<?> last) {
    last.cleanShuffleDependencies(false);
  }
}
