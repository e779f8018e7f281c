package org.isotensor.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.isotensor.internal.replicas.Shares;
import scala.Tuple2;

/**
 * The rows of an RDD, in the order of their keys. One job sorts the keys on the driver, and a
 * shuffle then takes each row to the task that its rank belongs to.
 */
final class RankedBatch<T, K extends Comparable<? super K> & Serializable> implements Batch<T> {
  private final JavaRDD<T> rows;
  private final Function<T, K> key;

  RankedBatch(JavaRDD<T> rows, Function<T, K> key) {
    // An RDD of our own, so that deleteShufflesUpTo need not touch the user's.
    this.rows = rows.mapPartitions(partition -> partition, true);
    this.key = key;
  }

  @Override
  public JavaRDD<List<List<T>>> sharesOf(Tasks tasks) {
    List<K> keys = sorted(rows.map(key).collect());
    int size = keys.size();
    Ranges rowsOfTasks =
        new Ranges(
            IntStream.range(0, tasks.count())
                .mapToLong(task -> Shares.start(size, tasks.replicas(), tasks.start(task)))
                .toArray());
    return new Shuffle<>(ranked(rows, key, keys), rowsOfTasks)
        .toPairs()
        .mapPartitionsWithIndex(
            (task, ranked) -> List.of(split(ranked, size, tasks, task)).iterator(), false);
  }

  /** Spark's walk over the shuffles stops at an RDD that is marked for caching. */
  @Override
  public void deleteShufflesUpTo(RDD<?> last) {
    rows.persist(StorageLevel.MEMORY_ONLY());
    Batch.super.deleteShufflesUpTo(last);
    rows.unpersist(false);
  }

  private List<K> sorted(List<K> collected) {
    List<K> keys = new ArrayList<>(collected);
    Shares.checkNotEmpty(keys.size());
    if (keys.contains(null)) {
      throw new IllegalArgumentException("step: a row's key is null, expected one for each row");
    }
    Collections.sort(keys);
    for (int i = 1; i < keys.size(); i++) {
      if (keys.get(i - 1).compareTo(keys.get(i)) == 0) {
        throw new IllegalArgumentException(
            "step: several rows have the key " + keys.get(i) + ", expected one for each row");
      }
    }
    return keys;
  }

  private static <T, K extends Comparable<? super K>> JavaPairRDD<Long, T> ranked(
      JavaRDD<T> rows, Function<T, K> key, List<K> keys) {
    return rows.mapToPair(
        row -> {
          long rank = Collections.binarySearch(keys, key.call(row));
          if (rank < 0) {
            throw changed();
          }
          return new Tuple2<>(rank, row);
        });
  }

  private static <T> List<List<T>> split(
      Iterator<Tuple2<Long, T>> ranked, int size, Tasks tasks, int task) {
    SortedMap<Long, T> rows = new TreeMap<>();
    while (ranked.hasNext()) {
      Tuple2<Long, T> row = ranked.next();
      if (rows.containsKey(row._1())) {
        throw changed();
      }
      rows.put(row._1(), row._2());
    }
    List<List<T>> shares = new ArrayList<>();
    for (int replica = tasks.start(task); replica < tasks.start(task + 1); replica++) {
      long start = Shares.start(size, tasks.replicas(), replica);
      long end = Shares.start(size, tasks.replicas(), replica + 1);
      List<T> share = new ArrayList<>(rows.subMap(start, end).values());
      if (share.size() != end - start) {
        throw changed();
      }
      shares.add(share);
    }
    return shares;
  }

  private static IllegalStateException changed() {
    return new IllegalStateException(
        "the batch had other keys when it was read again; make it and its keys deterministic");
  }
}
