package org.isotensor.spark;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;
import java.util.OptionalInt;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.Dataset;
import org.isotensor.BackendException;
import org.isotensor.internal.replicas.Shares;
import org.isotensor.random.Seed;
import org.isotensor.replicas.ReplicaException;
import org.isotensor.replicas.ReplicaFunction;
import org.isotensor.replicas.Replicas;
import org.isotensor.variables.VariableStore;

/**
 * Replicas that Spark's executors carry out, for a store on the driver. A step broadcasts the
 * variables, runs the replicas in tasks, adds their results on the executors, and collects the one
 * sum. In reproducible mode it gives the bits of {@link Replicas#onThreads}, whichever executors
 * run it, and whatever Spark has to repeat.
 *
 * <p>A step that fails changes no variable or gradient. Besides what {@link Replicas#stepOnShares}
 * lists, it throws:
 *
 * <ul>
 *   <li>{@link IllegalArgumentException} if a function or a listed row cannot be serialized, naming
 *       the obstacle;
 *   <li>{@link BackendException} if an executor cannot open its engine;
 *   <li>{@link IllegalStateException}, with Spark's exception as its cause, if Spark gives up for
 *       another reason.
 * </ul>
 *
 * <p>Spark retries a failed replica, and a {@link ReplicaException} names the one on which it gave
 * up, which need not be the first by number.
 */
public final class SparkReplicas implements Replicas {
  private final JavaSparkContext spark;
  private final VariableStore store;
  private final int count;
  private final ExecutorBackend executorBackend;
  private final OptionalInt tasks;
  private volatile boolean closed;

  private SparkReplicas(
      JavaSparkContext spark,
      VariableStore store,
      int count,
      ExecutorBackend executorBackend,
      OptionalInt tasks) {
    this.spark = spark;
    this.store = store;
    this.count = count;
    this.executorBackend = executorBackend;
    this.tasks = tasks;
  }

  /**
   * Gives executors the environment variables {@code DJL_OFFLINE} and {@code OPT_OUT_TRACKING},
   * which keep DJL off the network, unless the configuration already sets them. Call it before the
   * context is made.
   *
   * @return the same configuration
   */
  public static SparkConf configure(SparkConf conf) {
    return requireNonNull(conf, "configure: conf is null")
        .setIfMissing("spark.executorEnv.DJL_OFFLINE", "true")
        .setIfMissing("spark.executorEnv.OPT_OUT_TRACKING", "true");
  }

  /**
   * Returns {@code count} replicas. Each executor opens the engine that its own property {@code
   * isotensor.backend} or variable {@code ISOTENSOR_BACKEND} names, and otherwise the store's.
   */
  public static SparkReplicas of(JavaSparkContext spark, VariableStore store, int count) {
    requireNonNull(spark, "of: spark is null");
    requireNonNull(store, "of: store is null");
    requirePositive("of", "count", count);
    return new SparkReplicas(spark, store, count, ExecutorBackend.like(store), OptionalInt.empty());
  }

  /**
   * Returns replicas like these, whose executors choose their engines by a function.
   *
   * @param engines is called on each executor with its id, and returns the name of its engine
   */
  public SparkReplicas withEngines(Function<String, String> engines) {
    Serialization.checked("withEngines", "engines", engines);
    return new SparkReplicas(spark, store, count, executorBackend.withEngines(engines), tasks);
  }

  /**
   * Returns replicas like these, which a step spreads over so many tasks, or over one for each
   * replica if that is fewer. The default is Spark's default parallelism, divided by {@code
   * spark.task.cpus}. Each task sends at least one copy of the gradients to the shuffle.
   */
  public SparkReplicas withTasks(int tasks) {
    requirePositive("withTasks", "tasks", tasks);
    return new SparkReplicas(spark, store, count, executorBackend, OptionalInt.of(tasks));
  }

  @Override
  public int count() {
    return count;
  }

  /**
   * Does as {@link #step(Seed, List, ReplicaFunction)} would with the batch's rows in the order of
   * their keys, so neither the batch's partitions nor its order matter. Only the keys reach the
   * driver. The batch is read twice, so cache one that is costly to compute.
   *
   * @param key gives each row a key of its own, the same one on every call
   * @throws IllegalArgumentException if the batch is empty, or a key is null or occurs twice
   * @throws IllegalStateException if the two reads give different keys
   */
  public <T, K extends Comparable<? super K> & Serializable> double step(
      Seed seed, JavaRDD<T> batch, Function<T, K> key, ReplicaFunction<T> function) {
    requireNonNull(batch, "step: batch is null");
    return run(seed, new RankedBatch<>(batch, Serialization.checked("step", "key", key)), function);
  }

  /** As {@link #step(Seed, JavaRDD, Function, ReplicaFunction)}, for the rows of a dataset. */
  public <T, K extends Comparable<? super K> & Serializable> double step(
      Seed seed, Dataset<T> batch, Function<T, K> key, ReplicaFunction<T> function) {
    return step(seed, requireNonNull(batch, "step: batch is null").toJavaRDD(), key, function);
  }

  /**
   * {@inheritDoc}
   *
   * <p>The rows must be {@link Serializable}. They travel inside their tasks, so those of one task
   * must fit {@code spark.rpc.message.maxSize}.
   */
  @Override
  public <T> double stepOnShares(
      Seed seed, List<? extends List<T>> shares, ReplicaFunction<T> function) {
    return run(seed, new ListedBatch<>(spark, Shares.checked(shares, count)), function);
  }

  /** Ends the use of these replicas, and leaves the store and Spark's context open. */
  @Override
  public void close() {
    closed = true;
  }

  private <T> double run(Seed seed, Batch<T> batch, ReplicaFunction<T> function) {
    requireNonNull(seed, "step: seed is null");
    Serialization.checked("step", "function", function);
    if (closed) {
      throw new IllegalStateException("step: the replicas are closed");
    }
    if (spark.sc().isStopped()) {
      throw new IllegalStateException("step: Spark's context is stopped");
    }
    Tasks plan = new Tasks(count, Math.min(count, tasks.isPresent() ? tasks.getAsInt() : slots()));
    return new Step<>(spark, plan, executorBackend, seed, batch, function).runOn(store);
  }

  /** Returns how many tasks can run at once. */
  private int slots() {
    return (int) Math.max(1, spark.defaultParallelism() / Tasks.cpusOfEach(spark.getConf()));
  }

  private static void requirePositive(String op, String name, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(
          op + ": " + name + " is " + value + ", expected 1 or more");
    }
  }
}
