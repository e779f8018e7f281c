package org.isotensor.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.ElementSink;
import org.isotensor.Tensor;
import org.isotensor.internal.replicas.StoreLayout;
import org.isotensor.internal.replicas.Term;

/** Cuts terms into numbered chunks, and packs neighbouring chunks into parcels. */
final class Chunking implements Serializable {
  private static final long serialVersionUID = 1;

  /** More than a serializer adds to an array and its number. */
  private static final int WRAPPING_BYTES = 64;

  /** So many elements of a term, from a row-major index on. */
  record Chunk(long number, Term term, long offset, int length) {
    byte[] readFrom(Map<Term, Tensor> tensors) {
      Tensor tensor = Objects.requireNonNull(tensors.get(term));
      byte[] bytes = new byte[length * tensor.dtype().byteSize()];
      tensor.read(offset, Elements.view(bytes, tensor.dtype()));
      return bytes;
    }
  }

  private final StoreLayout layout;
  private final int chunkBytes;
  private final SortedMap<Term, Long> firstChunks = new TreeMap<>();
  private final Ranges parcels;

  Chunking(StoreLayout layout, Collection<Term> terms, Limits limits) {
    this.layout = layout;
    this.chunkBytes = limits.chunk();
    LongStream.Builder parcelStarts = LongStream.builder().add(0);
    long next = 0;
    long packed = 0;
    for (Term term : new TreeSet<>(terms)) {
      firstChunks.put(term, next);
      for (Chunk chunk : chunksOf(term)) {
        long bytes = (long) chunk.length * layout.dtypeOf(term).byteSize() + WRAPPING_BYTES;
        if (packed > 0 && packed + bytes > limits.parcel()) {
          parcelStarts.add(chunk.number);
          packed = 0;
        }
        packed += bytes;
        next++;
      }
    }
    this.parcels = new Ranges(parcelStarts.build().toArray());
  }

  StoreLayout layout() {
    return layout;
  }

  /** Returns the terms, in the order of their chunks. */
  Set<Term> terms() {
    return firstChunks.keySet();
  }

  /** Returns the numbers of the chunks in each parcel. There is at least one parcel. */
  Ranges parcels() {
    return parcels;
  }

  /** Returns the dtype of each term, under the number of its first chunk. */
  NavigableMap<Long, DType> dtypes() {
    NavigableMap<Long, DType> dtypes = new TreeMap<>();
    firstChunks.forEach((term, first) -> dtypes.put(first, layout.dtypeOf(term)));
    return dtypes;
  }

  List<Chunk> chunksOf(Collection<Term> terms) {
    return terms.stream().flatMap(term -> chunksOf(term).stream()).toList();
  }

  /** Returns the terms' tensors. It asks for the arrays one at a time, by ascending number. */
  Map<Term, Tensor> join(Backend backend, Collection<Term> terms, Function<Chunk, byte[]> arrays) {
    Map<Term, Tensor> tensors = new TreeMap<>();
    try {
      for (Term term : new TreeSet<>(terms)) {
        DType dtype = layout.dtypeOf(term);
        Consumer<ElementSink> elements =
            sink ->
                chunksOf(term)
                    .forEach(chunk -> sink.put(Elements.view(arrays.apply(chunk), dtype)));
        tensors.put(term, backend.tensorFrom(layout.shapeOf(term), dtype, elements));
      }
      return tensors;
    } catch (Throwable e) { // Spark throws checked exceptions without declaring them.
      tensors.values().forEach(Tensor::close);
      throw e;
    }
  }

  private List<Chunk> chunksOf(Term term) {
    long first = Objects.requireNonNull(firstChunks.get(term));
    long size = layout.shapeOf(term).size();
    int length = Math.max(1, chunkBytes / layout.dtypeOf(term).byteSize());
    List<Chunk> chunks = new ArrayList<>();
    for (long offset = 0; offset < size; offset += length) {
      chunks.add(
          new Chunk(first + chunks.size(), term, offset, (int) Math.min(length, size - offset)));
    }
    return chunks;
  }
}
