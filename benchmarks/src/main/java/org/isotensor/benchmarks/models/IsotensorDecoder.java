package org.isotensor.benchmarks.models;

import static org.isotensor.benchmarks.models.Llama.CONTEXT;
import static org.isotensor.benchmarks.models.Llama.HEADS;
import static org.isotensor.benchmarks.models.Llama.HEAD_SIZE;
import static org.isotensor.benchmarks.models.Llama.KEY_HEADS;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.FusedFunction;
import org.isotensor.RopeOptions;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Variable;

/** Decodes a token on Isotensor, with a cache in variables. */
final class IsotensorDecoder implements Run {
  private static final RopeOptions ROPE =
      RopeOptions.defaults().withBase(Llama.ROPE_BASE).withOffset(CONTEXT - 1);

  private final Backend k;
  private final Llama<Variable> model;
  private final FusedFunction gate;

  IsotensorDecoder(Backend k) {
    this.k = k;
    model = Llama.create(initial -> k.createVariable(initial.values(), initial.shape()));
    gate = k.fuse((halves, none) -> List.of(halves.get(0).silu().mul(halves.get(1))));
  }

  @Override
  public float[] step() {
    try (Scope unused = k.scope()) {
      Tensor x = model.embedding().value().slice(0, Llama.TOKEN, Llama.TOKEN + 1);
      for (Llama.Block<Variable> block : model.blocks()) {
        x = x.add(attend(block, rmsNorm(x, block.firstNorm())).linear(block.mixing().value()));
        Tensor wide = rmsNorm(x, block.secondNorm()).linear(block.widening().value());
        x = x.add(gate.apply(wide.split(1, 2)).get(0).linear(block.narrowing().value()));
      }
      return rmsNorm(x, model.norm()).linear(model.embedding().value()).toFloatArray();
    }
  }

  private Tensor attend(Llama.Block<Variable> block, Tensor x) {
    Tensor heads = x.linear(block.projection().value()).reshape(-1, 1, HEAD_SIZE);
    Tensor turned = heads.slice(0, 0, HEADS + KEY_HEADS).rope(ROPE);
    Tensor keys = append(block.keys(), turned.slice(0, HEADS, HEADS + KEY_HEADS));
    Tensor values = append(block.values(), heads.slice(0, HEADS + KEY_HEADS, heads.shape().dim(0)));
    return turned.slice(0, 0, HEADS).attention(keys, values).reshape(1, -1);
  }

  private static Tensor append(Variable cache, Tensor newest) {
    cache.assignSlice(1, CONTEXT - 1, newest);
    return cache.value().slice(1, 0, CONTEXT);
  }

  private static Tensor rmsNorm(Tensor x, Variable scale) {
    return x.rmsNorm(scale.value(), Framework.EPSILON);
  }
}
