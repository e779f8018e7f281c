package org.isotensor.replicas;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.isotensor.internal.replicas.Shares;
import org.isotensor.internal.replicas.ThreadReplicas;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;

/**
 * Runs steps of data-parallel training on a store. A step splits its batch between a fixed number
 * of replicas, and combines their results in a fixed tree over their numbers. Workers only carry
 * replicas out, so neither their number nor their timing changes a bit.
 *
 * <p>A store has one step at a time, and other threads must not change its variables meanwhile.
 * Users call this interface, and do not implement it.
 */
public interface Replicas extends AutoCloseable {
  /**
   * Returns {@code count} replicas that run on at most {@code threads} threads of their own. Each
   * operation may use the backend's {@link org.isotensor.BackendOptions#threads threads} besides,
   * so the product of the two should not exceed the cores.
   */
  static Replicas onThreads(VariableStore store, int count, int threads) {
    return new ThreadReplicas(store, count, threads);
  }

  /** Returns the number of replicas. */
  int count();

  /**
   * Splits the rows in order into contiguous shares, of which the first {@code rows.size() %
   * count()} are longer by one, and then does as {@link #stepOnShares}.
   */
  default <T> double step(Seed seed, List<T> rows, ReplicaFunction<T> function) {
    return stepOnShares(seed, Shares.split(rows, count()), function);
  }

  /**
   * Calls the function for each replica whose share is not empty. It then adds the gradient of the
   * batch's loss to each trainable variable's {@link org.isotensor.Variable#gradient gradient}, and
   * applies the replicas' updates of variables. If it throws, no variable or gradient has changed.
   * No tape of the caller records any of it.
   *
   * @param seed this step's, such as {@code root.fold(stepNumber)}
   * @param shares one for each replica, with at least one row in all
   * @return the batch's loss: the mean of the replicas' losses, by their {@linkplain
   *     Replica#setWeight weights}; NaN if those are all 0
   * @throws ReplicaException for the first replica, by number, that failed
   * @throws IllegalStateException inside a replica, while the store has another step, or if it has
   *     a variable whose synchronization is {@code NONE}
   * @throws CancellationException if this thread is interrupted; it stays so
   */
  <T> double stepOnShares(Seed seed, List<? extends List<T>> shares, ReplicaFunction<T> function);

  /** Lets the workers go, and leaves the store open. A second call does nothing. */
  @Override
  void close();
}
