package org.isotensor.internal.generator;

/** The bulk of Philox's work, in the form that suits this JVM. Every form gives the same bits. */
interface Rounds {
  Rounds FASTEST = choose();

  /** Applies rounds 3 to 10 to every block, given the keys of round 3. */
  void lastEight(Blocks blocks, int key0, int key1);

  private static Rounds choose() {
    return new LoopRounds();
  }
}
