package org.isotensor.spark;

import static java.util.stream.Collectors.toSet;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.serializer.JavaSerializer;
import org.isotensor.DType;
import org.isotensor.internal.replicas.Node;
import org.isotensor.internal.replicas.Partial;
import org.isotensor.internal.replicas.Totals;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Adds the tasks' partial sums on the executors. A <i>piece</i> is one chunk of one node's sum. A
 * shuffle takes all pieces of a parcel to one task, sorted by chunk and then by node, and that task
 * adds them along the tree.
 *
 * @param chunking has every term that a replica may give
 */
record Exchange(Tasks tasks, Chunking chunking) implements Serializable {
  /** The number under which the {@link Totals} travel, ahead of all chunks. */
  static final long TOTALS = -1;

  /** Returns the pieces of a sum, which it reads as they are asked for. */
  Iterator<Tuple2<Long, byte[]>> piecesOf(Node node, Partial sum) {
    Stream<Tuple2<Long, byte[]>> totals =
        Stream.of(new Tuple2<>(key(TOTALS, node), bytesOf(sum.totals())));
    Stream<Tuple2<Long, byte[]>> chunks =
        chunking.chunksOf(sum.tensors().keySet()).stream()
            .map(chunk -> new Tuple2<>(key(chunk.number(), node), chunk.readFrom(sum.tensors())));
    return Stream.concat(totals, chunks).iterator();
  }

  /** Returns the root's chunks by ascending number, with a partition for each parcel. */
  JavaPairRDD<Long, byte[]> sum(JavaPairRDD<Long, byte[]> pieces) {
    Ranges parcels = chunking.parcels();
    long[] firstKeys =
        IntStream.range(0, parcels.numPartitions())
            .mapToLong(parcel -> key(parcels.start(parcel), Node.leaf(0)))
            .toArray();
    Shuffle<byte[]> shuffle = new Shuffle<>(pieces, new Ranges(firstKeys)).sorted();
    // Without the reset, each stream would keep the last hundred arrays on the heap.
    shuffle.setSerializer(
        new JavaSerializer(new SparkConf(false).set("spark.serializer.objectStreamReset", "1")));
    Tasks senders = tasks;
    NavigableMap<Long, DType> dtypes = chunking.dtypes();
    return shuffle
        .toPairs()
        .mapPartitionsToPair(sorted -> new Adder(senders, dtypes, sorted).addAll());
  }

  private static byte[] bytesOf(Totals totals) {
    return Serialization.toBytes("the totals", totals);
  }

  private static long key(long chunk, Node node) {
    return chunk << Integer.SIZE | node.first();
  }

  private static long chunkOf(long key) {
    return key >> Integer.SIZE;
  }

  /** Takes each piece when the walk of the tree reaches its node, and so holds few at a time. */
  private static final class Adder {
    private final Node root;
    private final Set<Node> sent;
    private final NavigableMap<Long, DType> dtypes;
    private final Iterator<Tuple2<Long, byte[]>> pieces;
    private @Nullable Tuple2<Long, byte[]> next;

    Adder(Tasks tasks, NavigableMap<Long, DType> dtypes, Iterator<Tuple2<Long, byte[]>> pieces) {
      this.root = Node.root(tasks.replicas());
      this.sent =
          IntStream.range(0, tasks.count())
              .boxed()
              .flatMap(task -> tasks.nodesOf(task).stream())
              .collect(toSet());
      this.dtypes = dtypes;
      this.pieces = pieces;
      advance();
    }

    Iterator<Tuple2<Long, byte[]>> addAll() {
      List<Tuple2<Long, byte[]>> sums = new ArrayList<>();
      while (next != null) {
        long chunk = chunkOf(next._1());
        byte[] sum = root.sum(node -> take(chunk, node), (left, right) -> add(chunk, left, right));
        sums.add(new Tuple2<>(chunk, Objects.requireNonNull(sum)));
      }
      return sums.iterator();
    }

    private byte @Nullable [] take(long chunk, Node node) {
      if (next == null || next._1() != key(chunk, node) || !sent.contains(node)) {
        return null;
      }
      byte[] piece = next._2();
      advance();
      return piece;
    }

    private void advance() {
      next = pieces.hasNext() ? pieces.next() : null;
    }

    private byte[] add(long chunk, byte[] left, byte[] right) {
      if (chunk == TOTALS) {
        return bytesOf(Serialization.<Totals>fromBytes(left).plus(Serialization.fromBytes(right)));
      }
      return Elements.add(left, right, dtypes.floorEntry(chunk).getValue());
    }
  }
}
