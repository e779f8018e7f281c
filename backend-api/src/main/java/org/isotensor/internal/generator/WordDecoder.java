package org.isotensor.internal.generator;

import java.nio.Buffer;

/**
 * Turns a tile's words into values of one distribution and dtype. It holds one thread's scratch.
 */
interface WordDecoder {
  /**
   * Returns a buffer, the same each time, whose array begins with the elements of all the blocks in
   * order. The blocks' words are lost.
   */
  Buffer decode(Blocks blocks);
}
