package org.isotensor.examples.llama;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;

/**
 * The keys and values of one text so far, in variables of {@code [keyHeads, capacity, headSize]}. A
 * new token is written in place, and attention reads the filled part where it lies.
 */
public final class Cache implements AutoCloseable {
  /** The keys and then the values of each layer. */
  private final List<Variable> variables = new ArrayList<>();

  private final int capacity;
  private int length;

  Cache(Backend k, DType dtype, Config config, int capacity) {
    this.capacity = capacity;
    Shape shape = Shape.of(config.keyHeads(), capacity, config.headSize());
    try {
      for (int i = 0; i < 2 * config.layers(); i++) {
        try (Tensor zeros = k.constant(0, shape, dtype)) {
          variables.add(k.createVariable(zeros));
        }
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Returns the number of tokens so far. */
  public int length() {
    return length;
  }

  int room() {
    return capacity - length;
  }

  Tensor withKeys(int layer, Tensor keys) {
    return append(variables.get(2 * layer), keys);
  }

  Tensor withValues(int layer, Tensor values) {
    return append(variables.get(2 * layer + 1), values);
  }

  /** Counts the tokens that every layer has just added. */
  void advance(int tokens) {
    length += tokens;
  }

  @Override
  public void close() {
    variables.forEach(Variable::close);
  }

  /** Returns a view of all rows so far. While it is open, the next write would cost a copy. */
  private Tensor append(Variable rows, Tensor added) {
    rows.assignSlice(1, length, added);
    return rows.value().slice(1, 0, length + added.shape().dim(1));
  }
}
