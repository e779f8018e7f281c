package org.isotensor.benchmarks;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.index.NDIndex;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.Arrays;
import java.util.List;

/** Model code on DJL's PyTorch engine, with its views, its in-place updates and its autograd. */
final class DjlModelCode implements ModelCode {
  private final DjlPeer peer = new DjlPeer();

  @Override
  public Job rowTimesTransposed(Sample row, Sample weights) {
    NDArray x = row.on(peer);
    NDArray w = weights.on(peer);
    return Job.making(
        peer,
        () -> {
          try (NDArray transposed = w.transpose()) {
            return x.matMul(transposed);
          }
        });
  }

  @Override
  public Job splitGradient(Sample sequence, List<Sample> weights) {
    NDArray data = sequence.on(peer);
    List<NDArray> w = weights.stream().map(sample -> sample.on(peer)).toList();
    return Job.making(
        peer,
        () -> {
          // A GradientCollector would first look through all of the manager's arrays.
          JniUtils.setGradMode(true);
          try (NDArray x = data.stopGradient()) {
            x.setRequiresGradient(true);
            try (NDArray loss = loss(x, w);
                NDArray one = loss.onesLike()) {
              JniUtils.backward((PtNDArray) loss, (PtNDArray) one, false, false);
            }
            return x.getGradient();
          } finally {
            JniUtils.setGradMode(false);
          }
        });
  }

  private static NDArray loss(NDArray x, List<NDArray> weights) {
    try (NDList steps = x.split(weights.size(), 1)) {
      NDArray loss = weightedSum(steps.get(0), weights.get(0));
      for (int t = 1; t < weights.size(); t++) {
        try (NDArray earlier = loss;
            NDArray term = weightedSum(steps.get(t), weights.get(t))) {
          loss = earlier.add(term);
        }
      }
      return loss;
    }
  }

  private static NDArray weightedSum(NDArray step, NDArray weights) {
    try (NDArray product = step.mul(weights)) {
      return product.sum();
    }
  }

  /** DJL has no call for {@code index_add_}, so this reads the rows and writes them back. */
  @Override
  public Job addToRows(Sample table, int[] rows, Sample updates) {
    NDArray all = table.on(peer);
    NDArray indices = all.getManager().create(Arrays.stream(rows).asLongStream().toArray());
    NDIndex chosen = new NDIndex("{}", indices);
    NDArray added = updates.on(peer);
    return Job.changing(
        () -> {
          try (NDArray old = JniUtils.embedding((PtNDArray) indices, (PtNDArray) all, false)) {
            all.set(chosen, old.addi(added));
          }
        },
        all::toFloatArray);
  }

  @Override
  public Job appendAndScore(Sample cache, int filled, Sample key, Sample query) {
    NDArray keys = cache.on(peer);
    NDIndex last = new NDIndex(":, {}:{}", filled - 1, filled);
    NDArray newest = key.on(peer);
    NDArray q = query.on(peer);
    return Job.making(
        peer,
        () -> {
          keys.set(last, newest);
          try (NDArray soFar = JniUtils.slice((PtNDArray) keys, 1, 0, filled, 1);
              NDArray transposed = soFar.swapAxes(1, 2)) {
            return q.matMul(transposed);
          }
        });
  }

  @Override
  public Job topK(Sample logits, int k) {
    NDArray x = logits.on(peer);
    return Job.making(
        peer,
        () -> {
          NDList found = x.topK(k, 0, true, true);
          found.get(1).close();
          return found.get(0);
        });
  }

  @Override
  public void close() {
    peer.close();
  }
}
