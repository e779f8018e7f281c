package org.isotensor.spark;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.Aggregation;
import org.isotensor.Backend;
import org.isotensor.Synchronization;
import org.isotensor.internal.replicas.Driver;
import org.isotensor.internal.replicas.Partial;
import org.isotensor.internal.replicas.Snapshot;
import org.isotensor.internal.replicas.StoreLayout;
import org.isotensor.internal.replicas.StoreLayout.Declaration;
import org.isotensor.internal.replicas.Term;
import org.isotensor.internal.replicas.Totals;
import org.isotensor.random.Seed;
import org.isotensor.replicas.ReplicaFunction;
import org.isotensor.variables.VariableStore;

/** One step, on the driver. The store changes only after Spark's part is over. */
record Step<T>(
    JavaSparkContext spark,
    Tasks tasks,
    ExecutorBackend executorBackend,
    Seed seed,
    Batch<T> batch,
    ReplicaFunction<T> function) {

  double runOn(VariableStore store) {
    try (Driver driver = Driver.begin(store, tasks.replicas())) {
      return driver.finish(Jobs.run(spark, () -> sum(store.backend(), driver.snapshot())));
    }
  }

  private Partial sum(Backend backend, Snapshot snapshot) {
    JavaRDD<List<List<T>>> shares = batch.sharesOf(tasks);

    StoreLayout layout = snapshot.layout();
    Limits limits = Limits.of(spark.getConf());
    List<Term> results = possibleResults(layout, tasks.replicas());
    Limits resultLimits = limits.spreading(bytesOf(layout, results), tasks.count());
    Exchange exchange = new Exchange(tasks, new Chunking(layout, results, resultLimits));
    BroadcastStore values =
        new BroadcastStore(new Chunking(layout, snapshot.tensors().keySet(), limits));
    try {
      values.send(spark, snapshot.tensors());
      JavaPairRDD<Long, byte[]> sums =
          exchange.sum(
              shares.flatMapToPair(
                  new ReplicaTask<>(executorBackend, values, exchange, seed, function)));
      Results chunks = new Results(sums, resultLimits.parcelsPerJob());
      Totals totals = Serialization.fromBytes(chunks.take(Exchange.TOTALS));
      Partial root =
          new Partial(
              totals,
              exchange
                  .chunking()
                  .join(backend, totals.terms().keySet(), chunk -> chunks.take(chunk.number())));
      // After a failure, tasks may still be writing; Spark's own cleaner takes those files later.
      cleanUp(() -> batch.deleteShufflesUpTo(sums.rdd()));
      return root;
    } finally {
      cleanUp(values::destroy);
    }
  }

  private static List<Term> possibleResults(StoreLayout layout, int replicas) {
    List<Term> terms = new ArrayList<>();
    for (int index = 0; index < layout.variables().size(); index++) {
      Declaration variable = layout.variables().get(index);
      if (variable.trainable()) {
        terms.add(new Term(Term.Kind.GRADIENT, index, -1));
      }
      if (variable.synchronization() == Synchronization.ON_READ) {
        for (int replica = 0; replica < replicas; replica++) {
          terms.add(new Term(Term.Kind.OWN, index, replica));
        }
      } else if (variable.aggregation() != Aggregation.NONE) {
        terms.add(new Term(Term.Kind.ASSIGNED, index, -1));
        terms.add(new Term(Term.Kind.ADDED, index, -1));
      }
    }
    return terms;
  }

  private static long bytesOf(StoreLayout layout, List<Term> terms) {
    return terms.stream()
        .mapToLong(term -> layout.shapeOf(term).size() * layout.dtypeOf(term).byteSize())
        .sum();
  }

  /** A failure to tidy up must neither fail a good step nor hide the reason of a bad one. */
  private void cleanUp(Runnable action) {
    try {
      if (!spark.sc().isStopped()) {
        action.run();
      }
    } catch (Exception e) {
      System.getLogger(Step.class.getPackageName())
          .log(Level.WARNING, "step: Spark could not free this step's data", e);
    }
  }
}
