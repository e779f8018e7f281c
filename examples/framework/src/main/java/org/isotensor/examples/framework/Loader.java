package org.isotensor.examples.framework;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;

/**
 * Prepares the next shuffled batch on a thread of its own while the trainer works on this one. A
 * batch depends only on the seed and the step, so a resumed run sees the same ones.
 */
final class Loader implements AutoCloseable {
  private final Dataset data;
  private final int batchSize;
  private final Seed seed;
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private long step;
  private CompletableFuture<Dataset> next;

  Loader(Dataset data, int batchSize, Seed seed, long firstStep) {
    if (batchSize < 1 || batchSize > data.size()) {
      throw new IllegalArgumentException(
          "the batch size is "
              + batchSize
              + ", expected 1 to "
              + data.size()
              + ", the number of examples");
    }
    this.data = data;
    this.batchSize = batchSize;
    this.seed = seed;
    this.step = firstStep;
    this.next = prepare(firstStep);
  }

  /** Hands the next batch over to a scope of the calling thread. */
  Dataset next(Scope scope) {
    Dataset batch = next.join();
    next = prepare(++step);
    return new Dataset(scope.adopt(batch.inputs()), scope.adopt(batch.labels()));
  }

  void awaitIdle() {
    next.join();
  }

  @Override
  public void close() {
    thread.shutdown();
    next.join().close();
  }

  private CompletableFuture<Dataset> prepare(long forStep) {
    return CompletableFuture.supplyAsync(() -> batch(forStep), thread);
  }

  private Dataset batch(long forStep) {
    Backend k = data.inputs().backend();
    int stepsPerEpoch = data.size() / batchSize;
    long start = forStep % stepsPerEpoch * batchSize;
    try (Scope scope = k.scope()) {
      Tensor order = k.permutation(data.size(), seed.fold(forStep / stepsPerEpoch));
      Tensor chosen = order.slice(0, start, start + batchSize);
      return new Dataset(
          scope.detach(data.inputs().gather(chosen, 0)),
          scope.detach(data.labels().gather(chosen, 0)));
    }
  }
}
