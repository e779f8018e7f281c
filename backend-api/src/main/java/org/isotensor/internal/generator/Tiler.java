package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.util.function.IntFunction;
import org.isotensor.DType;
import org.isotensor.random.Distribution;

/**
 * One thread's scratch for a region. It packs the blocks of as many runs as fit into a tile, so
 * that a narrow shard is generated on vectors too, and then closes the gaps that part-used blocks
 * leave.
 */
final class Tiler {
  private final Runs runs;
  private final Blocks blocks;
  private final WordDecoder decoder;

  /** The base-2 logarithm of the number of elements that one block gives. */
  private final int shift;

  // Where each piece of a run lies among the tile's values.
  private final int[] pieceStarts;
  private final int[] pieceLengths;

  Tiler(Distribution distribution, DType dtype, Runs runs) {
    this(
        Decoders.elementsPerBlock(distribution, dtype),
        capacity -> Decoders.of(distribution, dtype, capacity),
        runs);
  }

  Tiler(int perBlock, IntFunction<WordDecoder> decoderOfCapacity, Runs runs) {
    this.runs = runs;
    long blocksPerRun = limited(runs.length() / perBlock) + 2L;
    blocks = new Blocks(limited(blocksPerRun * limited(runs.count())));
    decoder = decoderOfCapacity.apply(blocks.capacity());
    pieceStarts = new int[limited(runs.count())];
    pieceLengths = new int[pieceStarts.length];
    shift = Integer.numberOfTrailingZeros(perBlock);
  }

  /**
   * Writes the region's elements from {@code start} to just before {@code end}, the first of them
   * at the sink's offset {@code at}.
   */
  void write(Philox philox, long start, long end, Generator.Sink sink, long at) {
    for (long done = 0; start + done < end; ) {
      int pieces = chooseBlocks(start + done, end);
      philox.generate(blocks);
      done += deliver(pieces, at + done, sink);
    }
  }

  /** Copies scattered elements to an array of ints, floats or doubles. Each costs a whole block. */
  void pick(Philox philox, int start, int[] positions, int count, Object to) {
    int[] places = new int[Math.min(count, blocks.capacity())];
    for (int done = 0; done < count; done += blocks.count()) {
      blocks.clear();
      for (int i = 0, end = Math.min(places.length, count - done); i < end; i++) {
        long element = runs.index(start + positions[done + i]);
        places[i] = (i << shift) + ((int) element & ((1 << shift) - 1));
        blocks.add(element >> shift);
      }
      philox.generate(blocks);
      gather(decoder.decode(blocks).array(), places, blocks.count(), to, done);
    }
  }

  private static void gather(Object from, int[] places, int count, Object to, int at) {
    for (int i = 0; i < count; i++) {
      if (to instanceof float[] floats) {
        floats[at + i] = ((float[]) from)[places[i]];
      } else if (to instanceof int[] ints) {
        ints[at + i] = ((int[]) from)[places[i]];
      } else {
        ((double[]) to)[at + i] = ((double[]) from)[places[i]];
      }
    }
  }

  /** Decodes the tile, and returns its count of elements. */
  private int deliver(int pieces, long offset, Generator.Sink sink) {
    // Stores to memory then overlap the interleaving, where a copy would have to follow it.
    if (pieceLengths[0] == blocks.count() << shift
        && decoder instanceof Float32Decoder floats
        && sink.array() instanceof float[] target) {
      floats.decodeInto(blocks, target, (int) offset);
      return pieceLengths[0];
    }
    Buffer tile = decoder.decode(blocks);
    int size = closeGaps(tile.array(), pieces);
    sink.write(offset, tile.clear().limit(size));
    return size;
  }

  /** Fills the tile with the numbers of the next blocks, and returns the count of pieces. */
  private int chooseBlocks(long offset, long end) {
    blocks.clear();
    int pieces = 0;
    long run = offset / runs.length();
    long withinRun = offset % runs.length();
    for (long left = end - offset; left > 0 && blocks.count() < blocks.capacity(); pieces++) {
      long element = runs.start(run++) + withinRun;
      int skipped = (int) element & ((1 << shift) - 1);
      int room = ((blocks.capacity() - blocks.count()) << shift) - skipped;
      int length = (int) Math.min(room, Math.min(left, runs.length() - withinRun));
      pieceStarts[pieces] = (blocks.count() << shift) + skipped;
      pieceLengths[pieces] = length;
      blocks.add(element >> shift, ((skipped + length - 1) >> shift) + 1);
      left -= length;
      withinRun = 0;
    }
    return pieces;
  }

  private int closeGaps(Object values, int pieces) {
    int size = 0;
    for (int piece = 0; piece < pieces; piece++) {
      if (pieceStarts[piece] != size) {
        System.arraycopy(values, pieceStarts[piece], values, size, pieceLengths[piece]);
      }
      size += pieceLengths[piece];
    }
    return size;
  }

  private static int limited(long blockCount) {
    return (int) Math.min(blockCount, Blocks.PER_TILE);
  }
}
