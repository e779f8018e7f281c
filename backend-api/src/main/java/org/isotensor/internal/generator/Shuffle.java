package org.isotensor.internal.generator;

import java.util.Arrays;

/** The Fisher-Yates shuffle, reading the stream's words in order. */
final class Shuffle {
  private final Philox philox;
  private final Blocks blocks;
  private final int[] words;
  private long nextBlock;
  private int nextWord;

  private Shuffle(Philox philox, int capacity) {
    this.philox = philox;
    blocks = new Blocks(capacity);
    words = new int[4 * capacity];
    nextWord = words.length;
  }

  static int[] permutation(int n, Philox philox) {
    int[] order = new int[n];
    Arrays.setAll(order, i -> i);
    Shuffle shuffle = new Shuffle(philox, Math.min(n / 4 + 1, Blocks.PER_TILE));
    for (int last = n - 1; last > 0; last--) {
      int chosen = shuffle.below(last + 1);
      int moved = order[chosen];
      order[chosen] = order[last];
      order[last] = moved;
    }
    return order;
  }

  /** Lemire's method: the words that would favor some results are passed over. */
  private int below(int bound) {
    while (true) {
      long product = word() * bound;
      long low = product & 0xffffffffL;
      if (low >= bound || low >= (1L << 32) % bound) {
        return (int) (product >>> 32);
      }
    }
  }

  private long word() {
    if (nextWord == words.length) {
      blocks.clear();
      blocks.add(nextBlock, blocks.capacity());
      philox.generate(blocks);
      blocks.interleave(words);
      nextBlock += blocks.capacity();
      nextWord = 0;
    }
    return Integer.toUnsignedLong(words[nextWord++]);
  }
}
