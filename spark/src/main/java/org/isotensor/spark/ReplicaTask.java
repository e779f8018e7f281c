package org.isotensor.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.apache.spark.util.TaskCompletionListener;
import org.isotensor.internal.replicas.Node;
import org.isotensor.internal.replicas.Partial;
import org.isotensor.internal.replicas.Worker;
import org.isotensor.random.Seed;
import org.isotensor.replicas.ReplicaFunction;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Runs a task's replicas on an executor, and hands the sums of its nodes to the shuffle. It changes
 * nothing but its own output, so Spark may run it any number of times.
 */
record ReplicaTask<T>(
    ExecutorBackend backend,
    BroadcastStore store,
    Exchange exchange,
    Seed seed,
    ReplicaFunction<T> function)
    implements PairFlatMapFunction<List<List<T>>, Long, byte[]> {

  @Override
  public Iterator<Tuple2<Long, byte[]>> call(List<List<T>> shares) {
    TaskContext context = TaskContext.get();
    StoreCopy copy = StoreCopy.acquire(store, backend.get());
    context.addTaskCompletionListener((TaskCompletionListener) ended -> copy.release());

    Tasks tasks = exchange.tasks();
    int first = tasks.start(context.partitionId());
    Worker<T> worker = new Worker<>(copy.snapshot(tasks.replicas()), seed, function);
    IntFunction<List<T>> shareOf =
        replica -> {
          if (context.isInterrupted()) {
            throw new TaskKilledException();
          }
          return Collections.unmodifiableList(shares.get(replica - first));
        };
    Output output =
        new Output(
            tasks.nodesOf(context.partitionId()), node -> worker.run(node, shareOf), exchange);
    context.addTaskCompletionListener((TaskCompletionListener) ended -> output.freeSum());
    return output;
  }

  /** Runs a node only once the sum of the one before is written, so that it holds one at a time. */
  private static final class Output implements Iterator<Tuple2<Long, byte[]>> {
    private final Iterator<Node> nodes;
    private final Function<Node, Partial> run;
    private final Exchange exchange;
    private @Nullable Partial sum;
    private Iterator<Tuple2<Long, byte[]>> pieces = Collections.emptyIterator();

    Output(List<Node> nodes, Function<Node, Partial> run, Exchange exchange) {
      this.nodes = nodes.iterator();
      this.run = run;
      this.exchange = exchange;
    }

    @Override
    public boolean hasNext() {
      while (!pieces.hasNext()) {
        freeSum();
        if (!nodes.hasNext()) {
          return false;
        }
        Node node = nodes.next();
        sum = run.apply(node);
        pieces = exchange.piecesOf(node, sum);
      }
      return true;
    }

    @Override
    public Tuple2<Long, byte[]> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return pieces.next();
    }

    void freeSum() {
      if (sum != null) {
        sum.close();
        sum = null;
      }
    }
  }
}
