package org.isotensor.spark;

import java.util.Comparator;
import java.util.List;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.rdd.ShuffledRDD;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.math.Ordering$;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * Spark's shuffle, for tasks that start on any free core. Spark would have them wait for the hosts
 * that hold their input, by default for 3 s, while the other hosts stand idle.
 */
final class Shuffle<V> extends ShuffledRDD<Long, V, V> {
  private static final long serialVersionUID = 1;

  Shuffle(JavaPairRDD<Long, V> pairs, Partitioner partitioner) {
    super(pairs.rdd(), partitioner, anyClass(), anyClass(), anyClass());
  }

  @Override
  public Seq<String> getPreferredLocations(Partition partition) {
    return CollectionConverters.asScala(List.<String>of()).toList();
  }

  /** Sorts each partition by key, on disk if it is large. */
  Shuffle<V> sorted() {
    setKeyOrdering(Ordering$.MODULE$.comparatorToOrdering(Comparator.<Long>naturalOrder()));
    return this;
  }

  JavaPairRDD<Long, V> toPairs() {
    return new JavaPairRDD<>(this, anyClass(), anyClass());
  }

  private static <T> ClassTag<T> anyClass() {
    return ClassTag$.MODULE$.apply(Object.class);
  }
}
