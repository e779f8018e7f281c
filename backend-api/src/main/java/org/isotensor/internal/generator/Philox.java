package org.isotensor.internal.generator;

import java.util.Arrays;
import org.isotensor.random.Seed;

/**
 * Philox4x32-10, with the key and the upper half of the counter that TensorFlow takes from a seed.
 */
final class Philox {
  static final int MULTIPLIER_0 = 0xD2511F53;
  static final int MULTIPLIER_1 = 0xCD9E8D57;
  static final int KEY_STEP_0 = 0x9E3779B9;
  static final int KEY_STEP_1 = 0xBB67AE85;
  static final int ROUNDS = 10;

  /** Below this many blocks, starting the vector loops costs more than they save. */
  static final int FEWEST_FOR_LANES = 48;

  private final int key0;
  private final int key1;
  private final int counter2;
  private final int counter3;

  Philox(Seed seed) {
    long a = seed.first();
    long b = seed.second();
    int[] mixed = {(int) a, (int) (a >>> 32), (int) b, (int) (b >>> 32)};
    encrypt(mixed, 0x3ec8f720, 0x02461e29);
    key0 = mixed[0];
    key1 = mixed[1];
    counter2 = mixed[2];
    counter3 = mixed[3];
  }

  private Philox(Philox first, int stream) {
    key0 = first.key0;
    key1 = first.key1;
    counter2 = first.counter2 + stream;
    counter3 = first.counter3;
  }

  /** Returns another of the seed's streams, given that this is stream 0. */
  Philox stream(int number) {
    return new Philox(this, number);
  }

  /** Returns one word, at the cost of a whole block. */
  int word(long index) {
    long number = index >>> 2;
    int[] block = {(int) number, (int) (number >>> 32), counter2, counter3};
    encrypt(block, key0, key1);
    return block[(int) index & 3];
  }

  /** Replaces the block numbers by their words. */
  void generate(Blocks blocks) {
    int count = blocks.count();
    if (count >= FEWEST_FOR_LANES && blocks.word3[0] == blocks.word3[count - 1]) {
      firstTwoRounds(blocks);
      LaneRounds.lastEight(blocks, key0, key1);
    } else {
      oneByOne(blocks);
    }
  }

  /** Only the counter's first word varies, so half of these rounds' products are constants. */
  private void firstTwoRounds(Blocks blocks) {
    int count = blocks.count();
    long firstProduct = product(MULTIPLIER_1, counter2);
    long secondProduct = product(MULTIPLIER_0, high(firstProduct) ^ blocks.word3[0] ^ key0);

    Arrays.fill(blocks.word1, 0, count, counter3);
    LaneRounds.multiply0(blocks.word2, blocks.word1, key1, count);

    Arrays.fill(blocks.word0, 0, count, (int) firstProduct);
    LaneRounds.multiply1(blocks.word1, blocks.word0, key0 + KEY_STEP_0, count);
    xor(blocks.word2, high(secondProduct) ^ (key1 + KEY_STEP_1), count);
    Arrays.fill(blocks.word3, 0, count, (int) secondProduct);
  }

  private static void xor(int[] lane, int bits, int count) {
    for (int i = 0; i < count; i++) {
      lane[i] ^= bits;
    }
  }

  private void oneByOne(Blocks blocks) {
    int[] block = new int[4];
    for (int i = 0; i < blocks.count(); i++) {
      block[0] = blocks.word2[i];
      block[1] = blocks.word3[i];
      block[2] = counter2;
      block[3] = counter3;
      encrypt(block, key0, key1);
      blocks.word0[i] = block[0];
      blocks.word1[i] = block[1];
      blocks.word2[i] = block[2];
      blocks.word3[i] = block[3];
    }
  }

  private static void encrypt(int[] block, int key0, int key1) {
    int c0 = block[0];
    int c1 = block[1];
    int c2 = block[2];
    int c3 = block[3];
    for (int round = 0; round < ROUNDS; round++) {
      long product0 = product(MULTIPLIER_0, c0);
      long product1 = product(MULTIPLIER_1, c2);
      c0 = high(product1) ^ c1 ^ (key0 + round * KEY_STEP_0);
      c1 = (int) product1;
      c2 = high(product0) ^ c3 ^ (key1 + round * KEY_STEP_1);
      c3 = (int) product0;
    }
    block[0] = c0;
    block[1] = c1;
    block[2] = c2;
    block[3] = c3;
  }

  private static long product(int a, int b) {
    return Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b);
  }

  private static int high(long product) {
    return (int) (product >>> 32);
  }
}
