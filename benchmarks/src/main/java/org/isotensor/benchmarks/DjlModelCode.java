package org.isotensor.benchmarks;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.index.NDIndex;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValue;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.JniUtils;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Model code on DJL's PyTorch engine, with its views, its in-place updates and its autograd. */
final class DjlModelCode implements ModelCode {
  private static final String INDEX_ADD =
      """
      def add(self: __torch__.Script, table: Tensor, rows: Tensor, updates: Tensor) -> Tensor:
        return torch.index_add_(table, 0, rows, updates)
      """;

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

  /**
   * DJL has no call for {@code index_add_}. A script reaches it, and is several times faster than
   * reading the rows and writing them back.
   */
  @Override
  public Job addToRows(Sample table, int[] rows, Sample updates) {
    NDArray all = table.on(peer);
    NDArray indices = all.getManager().create(Arrays.stream(rows).asLongStream().toArray());
    IValue[] arguments =
        Stream.of(all, indices, updates.on(peer))
            .map(x -> IValue.from((PtNDArray) x))
            .toArray(IValue[]::new);
    PtSymbolBlock script = compile(all.getManager(), INDEX_ADD);
    return Job.changing(
        () -> IValueUtils.runMethod(script, "add", arguments).close(), all::toFloatArray);
  }

  /** Borrows the adapter's compiler, which is no part of its API, for the set-up alone. */
  static PtSymbolBlock compile(NDManager manager, String methods) {
    try {
      Method compile =
          Class.forName("org.isotensor.backend.djl.TorchScript")
              .getDeclaredMethod("compile", PtNDManager.class, String.class);
      compile.setAccessible(true);
      return (PtSymbolBlock) compile.invoke(null, manager, methods);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot compile TorchScript", e);
    }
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
