package org.isotensor.benchmarks.models;

import static org.isotensor.benchmarks.models.Llama.CONTEXT;
import static org.isotensor.benchmarks.models.Llama.HEADS;
import static org.isotensor.benchmarks.models.Llama.HEAD_SIZE;
import static org.isotensor.benchmarks.models.Llama.KEY_HEADS;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.FusedFunction;
import org.isotensor.QuantizedWeights;
import org.isotensor.RopeOptions;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.jspecify.annotations.Nullable;

/** Decodes a token on Isotensor, with a cache in variables. */
final class IsotensorDecoder implements Run {
  private static final RopeOptions ROPE =
      RopeOptions.defaults().withBase(Llama.ROPE_BASE).withOffset(CONTEXT - 1);

  /**
   * A variable of the model.
   *
   * @param scales of its rows, if it is a quantized matrix
   */
  record Parameter(Variable variable, @Nullable Tensor scales) {
    static Parameter of(Backend k, Initial initial) {
      return new Parameter(k.createVariable(initial.values(), initial.shape()), null);
    }

    Tensor times(Tensor x) {
      Tensor values = variable.value();
      return scales == null ? x.linear(values) : x.linear(new QuantizedWeights(values, scales));
    }

    Tensor row(long index) {
      Tensor row = variable.value().slice(0, index, index + 1).cast(DType.FLOAT32);
      return scales == null ? row : row.mul(scales.slice(0, index, index + 1));
    }
  }

  private final Backend k;
  private final Llama<Parameter> model;
  private final FusedFunction gate;

  IsotensorDecoder(Backend k) {
    this(k, Llama.create(initial -> Parameter.of(k, initial)));
  }

  IsotensorDecoder(Backend k, Llama<Parameter> model) {
    this.k = k;
    this.model = model;
    gate = k.fuse((halves, none) -> List.of(halves.get(0).silu().mul(halves.get(1))));
  }

  @Override
  public float[] step() {
    try (Scope unused = k.scope()) {
      Tensor x = model.embedding().row(Llama.TOKEN);
      for (Llama.Block<Parameter> block : model.blocks()) {
        x = x.add(block.mixing().times(attend(block, rmsNorm(x, block.firstNorm()))));
        Tensor wide = block.widening().times(rmsNorm(x, block.secondNorm()));
        x = x.add(block.narrowing().times(gate.apply(wide.split(1, 2)).get(0)));
      }
      return model.embedding().times(rmsNorm(x, model.norm())).toFloatArray();
    }
  }

  private Tensor attend(Llama.Block<Parameter> block, Tensor x) {
    Tensor heads = block.projection().times(x).reshape(-1, 1, HEAD_SIZE);
    Tensor turned = heads.slice(0, 0, HEADS + KEY_HEADS).rope(ROPE);
    Tensor keys = append(block.keys().variable(), turned.slice(0, HEADS, HEADS + KEY_HEADS));
    Tensor values =
        append(block.values().variable(), heads.slice(0, HEADS + KEY_HEADS, heads.shape().dim(0)));
    return turned.slice(0, 0, HEADS).attention(keys, values).reshape(1, -1);
  }

  private static Tensor append(Variable cache, Tensor newest) {
    cache.assignSlice(1, CONTEXT - 1, newest);
    return cache.value().slice(1, 0, CONTEXT);
  }

  private static Tensor rmsNorm(Tensor x, Parameter scale) {
    return x.rmsNorm(scale.variable().value(), Framework.EPSILON);
  }
}
