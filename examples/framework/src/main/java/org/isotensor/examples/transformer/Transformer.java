package org.isotensor.examples.transformer;

import java.io.Serializable;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.examples.framework.Layer;
import org.isotensor.examples.framework.Layers;
import org.isotensor.variables.VariableScope;

/**
 * A decoder-only transformer over characters.
 *
 * @param context the number of characters that it sees
 * @param width the number of features of each
 * @param heads the number of attention heads, which must divide the width
 * @param blocks the number of attention and feed-forward pairs
 * @param activations the dtype from the embeddings to the last layer; variables and logits are
 *     float32 in any case
 */
public record Transformer(int context, int width, int heads, int blocks, DType activations)
    implements Serializable {
  public static final Transformer TINY = new Transformer(32, 64, 4, 2);

  private static final double DROPOUT = 0.1;

  public Transformer(int context, int width, int heads, int blocks) {
    this(context, width, heads, blocks, DType.FLOAT32);
  }

  /** Returns the same model, with the same variables, computed in another dtype. */
  public Transformer withActivations(DType dtype) {
    return new Transformer(context, width, heads, blocks, dtype);
  }

  /** Returns the model from ids {@code [batch, time]} to logits {@code [batch, time, alphabet]}. */
  public Layer build(VariableScope root, int alphabet) {
    Layer positions = Layers.embedding(root.scope("positions"), context, width);
    Layer model =
        Layers.embedding(root.scope("characters"), alphabet, width)
            .then(
                (x, pass) ->
                    x.add(
                        positions.apply(
                            x.backend().range(0, x.shape().dim(1), 1, DType.INT32), pass)))
            .then(Layer.of(x -> x.cast(activations)));
    for (int i = 0; i < blocks; i++) {
      VariableScope attention = root.scope("block_" + i + "/attention");
      VariableScope mlp = root.scope("block_" + i + "/mlp");
      Layer feedForward =
          Layers.dense(mlp.scope("up"), width, 4 * width)
              .then(Layer.of(Tensor::gelu))
              .then(Layers.dense(mlp.scope("down"), 4 * width, width));
      model =
          model
              .then(branch(attention, Layers.causalAttention(attention, width, heads)))
              .then(branch(mlp, feedForward));
    }
    return model
        .then(Layers.layerNorm(root.scope("norm"), width))
        .then(Layers.dense(root.scope("logits"), width, alphabet))
        .then(Layer.of(x -> x.cast(DType.FLOAT32)));
  }

  private Layer branch(VariableScope scope, Layer body) {
    return Layers.layerNorm(scope.scope("norm"), width)
        .then(body)
        .then(Layers.dropout(scope.scope("dropout"), DROPOUT))
        .residual();
  }
}
