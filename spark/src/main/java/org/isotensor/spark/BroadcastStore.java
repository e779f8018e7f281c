package org.isotensor.spark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.isotensor.Backend;
import org.isotensor.Tensor;
import org.isotensor.internal.replicas.StoreLayout;
import org.isotensor.internal.replicas.Term;
import org.isotensor.spark.Chunking.Chunk;

/** The values with which a step starts, as one broadcast for each parcel. */
final class BroadcastStore implements Serializable {
  private static final long serialVersionUID = 1;

  private final UUID id = UUID.randomUUID();
  private final Chunking chunking;
  private final List<Broadcast<byte[][]>> parcels = new ArrayList<>();

  BroadcastStore(Chunking chunking) {
    this.chunking = chunking;
  }

  /** Tells this step from all others, in any JVM. */
  UUID id() {
    return id;
  }

  /** Broadcasts the tensors, on the driver. If that fails, {@link #destroy} is still needed. */
  void send(JavaSparkContext spark, Map<Term, Tensor> tensors) {
    Map<Integer, List<Chunk>> byParcel =
        chunking.chunksOf(chunking.terms()).stream()
            .collect(groupingBy(this::parcelOf, TreeMap::new, toList()));
    for (List<Chunk> parcel : byParcel.values()) {
      parcels.add(
          spark.broadcast(
              parcel.stream().map(chunk -> chunk.readFrom(tensors)).toArray(byte[][]::new)));
    }
  }

  StoreLayout layout() {
    return chunking.layout();
  }

  /** Returns copies of the tensors, on an executor. */
  Map<Term, Tensor> receive(Backend backend) {
    return chunking.join(backend, chunking.terms(), this::arrayOf);
  }

  void destroy() {
    parcels.forEach(Broadcast::destroy);
  }

  private byte[] arrayOf(Chunk chunk) {
    int parcel = parcelOf(chunk);
    return parcels.get(parcel).value()[(int) (chunk.number() - chunking.parcels().start(parcel))];
  }

  private int parcelOf(Chunk chunk) {
    return chunking.parcels().getPartition(chunk.number());
  }
}
