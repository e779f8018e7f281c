package org.isotensor.examples.llama;

import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.TopK;
import org.isotensor.random.Seed;

/**
 * How the next token is drawn from its logits. The steps apply in the order of the components.
 *
 * @param temperature divides the logits; 0 takes the most likely token
 * @param topK keeps so many of the most likely tokens
 * @param topP keeps the fewest of those whose probabilities reach this share
 */
public record Sampling(double temperature, int topK, double topP, Seed seed) {
  public static final Sampling GREEDY = new Sampling(0, 1, 1, Seed.of(0));

  public Sampling {
    require(
        temperature >= 0 && temperature <= Float.MAX_VALUE,
        "the temperature is " + temperature + ", expected a finite number, 0 or more");
    require(topK >= 1, "top-k is " + topK + ", expected 1 or more");
    require(topP > 0 && topP <= 1, "top-p is " + topP + ", expected above 0 and at most 1");
  }

  /** Returns the token at a position of the text. Each position has a seed of its own. */
  public int choose(Tensor logits, int position) {
    try (Scope unused = logits.backend().scope()) {
      if (temperature < Float.MIN_NORMAL) {
        return (int) logits.argmax(0).toLong();
      }
      Tensor scaled = logits.sub(logits.max()).div(temperature);
      long vocabulary = logits.shape().size();
      if (topK >= vocabulary && topP == 1) {
        return (int) draw(scaled, position).toLong();
      }
      TopK best = scaled.topK((int) Math.min(topK, vocabulary), 0);
      return (int) best.indices().gather(draw(nucleus(best.values()), position), 0).toLong();
    }
  }

  /** Cuts logits in descending order after the one with which they reach {@link #topP}. */
  private Tensor nucleus(Tensor sorted) {
    if (topP == 1) {
      return sorted;
    }
    long fallingShort = sorted.softmax(0).cumsum(0).slice(0, 0, -1).lt(topP).sum().toLong();
    return sorted.slice(0, 0, fallingShort + 1);
  }

  private Tensor draw(Tensor logits, int position) {
    return logits.backend().categorical(logits, 1, seed.fold(position));
  }

  private static void require(boolean valid, String problem) {
    if (!valid) {
      throw new IllegalArgumentException(problem);
    }
  }
}
