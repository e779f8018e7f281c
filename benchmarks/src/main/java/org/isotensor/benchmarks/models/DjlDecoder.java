package org.isotensor.benchmarks.models;

import static org.isotensor.benchmarks.models.Llama.CONTEXT;
import static org.isotensor.benchmarks.models.Llama.HEADS;
import static org.isotensor.benchmarks.models.Llama.HEAD_SIZE;
import static org.isotensor.benchmarks.models.Llama.KEY_HEADS;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.NDScope;
import ai.djl.nn.Activation;
import ai.djl.nn.core.Linear;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.function.DoubleUnaryOperator;

/** Decodes a token on DJL, with views of a cache that is written in place. */
final class DjlDecoder implements Run {
  private final Llama<NDArray> model;

  // A real decoder would take these rows from tables that it made once.
  private final NDArray cosines;
  private final NDArray signedSines;

  DjlDecoder(NDManager manager) {
    DjlFramework framework = new DjlFramework(manager);
    model = Llama.create(framework::data);
    cosines = framework.data(turns(Math::cos, Math::cos));
    signedSines = framework.data(turns(angle -> -Math.sin(angle), Math::sin));
  }

  private static Initial turns(DoubleUnaryOperator firstHalf, DoubleUnaryOperator secondHalf) {
    Initial row = Initial.filled(0, HEAD_SIZE);
    for (int i = 0; i < HEAD_SIZE / 2; i++) {
      double angle = (CONTEXT - 1) * Math.pow(Llama.ROPE_BASE, -2.0 * i / HEAD_SIZE);
      row.values()[i] = (float) firstHalf.applyAsDouble(angle);
      row.values()[HEAD_SIZE / 2 + i] = (float) secondHalf.applyAsDouble(angle);
    }
    return row;
  }

  @Override
  public float[] step() {
    try (NDScope unused = new NDScope()) {
      NDArray x = slice(model.embedding(), 0, Llama.TOKEN, Llama.TOKEN + 1);
      for (Llama.Block<NDArray> block : model.blocks()) {
        x = linear(attend(block, rmsNorm(x, block.firstNorm())), block.mixing()).addi(x);
        NDList halves = linear(rmsNorm(x, block.secondNorm()), block.widening()).split(2, 1);
        NDArray gated = Activation.sigmoid(halves.get(0)).muli(halves.get(0)).muli(halves.get(1));
        x = linear(gated, block.narrowing()).addi(x);
      }
      return linear(rmsNorm(x, model.norm()), model.embedding()).toFloatArray();
    }
  }

  private NDArray attend(Llama.Block<NDArray> block, NDArray x) {
    NDArray heads = linear(x, block.projection()).reshape(-1, 1, HEAD_SIZE);
    NDArray turned = rope(slice(heads, 0, 0, HEADS + KEY_HEADS));
    NDArray keys = append(block.keys(), slice(turned, 0, HEADS, HEADS + KEY_HEADS));
    NDArray values = append(block.values(), slice(heads, 0, HEADS + KEY_HEADS, heads.size(0)));
    NDArray queries = slice(turned, 0, 0, HEADS).reshape(KEY_HEADS, -1, HEAD_SIZE);
    NDArray scores = queries.divi(Math.sqrt(HEAD_SIZE)).matMul(keys.swapAxes(1, 2));
    return scores.softmax(2).matMul(values).reshape(1, -1);
  }

  private NDArray rope(NDArray heads) {
    NDList halves = heads.split(2, 2);
    return halves.get(1).concat(halves.get(0), 2).muli(signedSines).addi(heads.mul(cosines));
  }

  private static NDArray append(NDArray cache, NDArray newest) {
    JniUtils.indexSet(
        (PtNDArray) cache,
        (PtNDArray) newest,
        new long[] {0, CONTEXT - 1},
        new long[] {KEY_HEADS, CONTEXT},
        new long[] {1, 1});
    return slice(cache, 1, 0, CONTEXT);
  }

  private static NDArray rmsNorm(NDArray x, NDArray scale) {
    return x.div(x.square().mean().addi(Framework.EPSILON).sqrt()).muli(scale);
  }

  private static NDArray linear(NDArray x, NDArray weights) {
    return Linear.linear(x, weights).head();
  }

  private static NDArray slice(NDArray x, int axis, long start, long stop) {
    return JniUtils.slice((PtNDArray) x, axis, start, stop, 1);
  }
}
