package org.isotensor.internal.replicas;

import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.isotensor.internal.shape.Checks;
import org.isotensor.random.Seed;
import org.isotensor.replicas.ReplicaFunction;
import org.isotensor.replicas.Replicas;
import org.isotensor.variables.VariableStore;

/** Replicas on a pool of threads, which share the store's own values. */
public final class ThreadReplicas implements Replicas {
  private static final long IDLE_SECONDS = 60;

  private final VariableStore store;
  private final int count;
  private final int threads;
  private final ThreadPoolExecutor pool;

  public ThreadReplicas(VariableStore store, int count, int threads) {
    String op = "onThreads";
    this.store = Checks.notNull(op, "store", store);
    Checks.atLeast(op, "count", count, 1);
    Checks.atLeast(op, "threads", threads, 1);
    this.count = count;
    this.threads = Math.min(threads, count);
    this.pool =
        new ThreadPoolExecutor(
            this.threads,
            this.threads,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            ThreadReplicas::newThread);
    pool.allowCoreThreadTimeOut(true);
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public <T> double stepOnShares(
      Seed seed, List<? extends List<T>> shares, ReplicaFunction<T> function) {
    List<List<T>> checked = Shares.checked(shares, count);
    try (Driver driver = Driver.begin(store, count);
        Tree tree = new Tree(Node.root(count))) {
      Worker<T> worker = new Worker<>(driver.snapshot(), seed, function);
      Crew crew =
          new Crew(
              count, threads, number -> tree.add(number, worker.run(number, checked.get(number))));
      start(crew);
      crew.await();
      return driver.finish(tree.takeSum());
    }
  }

  @Override
  public synchronized void close() {
    pool.shutdown();
  }

  /** Under the lock, so that the pool takes all of the crew or none. */
  private synchronized void start(Crew crew) {
    if (pool.isShutdown()) {
      throw new IllegalStateException(Driver.OP + ": the replicas are closed");
    }
    for (int i = 0; i < threads; i++) {
      pool.execute(crew::work);
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "isotensor-replicas");
    thread.setDaemon(true);
    return thread;
  }
}
