package org.isotensor.internal.generator;

/**
 * Chooses whom each entry of a shuffle is swapped with, from the last entry down. By Lemire's
 * method, the words that would favor some partners are passed over.
 */
final class Partners {
  private static final long LOW_HALF = 0xffffffffL;

  private final Philox philox;
  private final Blocks blocks;
  private final int[] words;
  private long nextBlock;

  /** The next entry to get a partner. The entry 0 needs none. */
  private int last;

  Partners(int n, Philox philox) {
    this.philox = philox;
    blocks = new Blocks(Math.min(n / 4 + 1, Blocks.PER_TILE));
    words = new int[4 * blocks.capacity()];
    last = n - 1;
  }

  /** Writes the next partners to an array that holds all or a tile, and returns their number. */
  int next(int[] to) {
    int count = 0;
    while (last > 0 && count + Math.min(last, words.length) <= to.length) {
      blocks.clear();
      blocks.add(nextBlock, blocks.capacity());
      nextBlock += blocks.capacity();
      philox.generate(blocks);
      blocks.interleave(words);
      count = choose(to, count);
    }
    return count;
  }

  /** Uses up the words, and returns the index after the last partner. */
  private int choose(int[] to, int start) {
    int at = start;
    for (int read = 0; read < words.length && last > 0; ) {
      int fair = chooseWhileFair(words, read, Math.min(words.length - read, last), last, to, at);
      read += fair;
      at += fair;
      last -= fair;
      if (read < words.length && last > 0) {
        long product = Integer.toUnsignedLong(words[read++]) * (last + 1L);
        if ((product & LOW_HALF) >= (1L << 32) % (last + 1L)) {
          to[at++] = (int) (product >>> 32);
          last--;
        }
      }
    }
    return at;
  }

  /** Stops at the first word that only a division can judge, and returns how many came before. */
  private static int chooseWhileFair(int[] words, int read, int most, int last, int[] to, int at) {
    long bound = last + 1L;
    for (int i = 0; i < most; i++, bound--) {
      long product = Integer.toUnsignedLong(words[read + i]) * bound;
      if ((product & LOW_HALF) < bound) {
        return i;
      }
      to[at + i] = (int) (product >>> 32);
    }
    return most;
  }
}
