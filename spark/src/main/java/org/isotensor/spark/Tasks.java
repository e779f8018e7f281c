package org.isotensor.spark;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.SparkConf;
import org.isotensor.internal.replicas.Node;
import org.isotensor.internal.replicas.Shares;

/** Which replicas each task runs: neighbours, so that it can add most of their sums itself. */
record Tasks(int replicas, int count) implements Serializable {
  static double cpusOfEach(SparkConf conf) {
    return conf.getDouble("spark.task.cpus", 1);
  }

  /** Returns a task's first replica; for {@code task == count}, the number of replicas. */
  int start(int task) {
    return (int) Shares.start(replicas, count, task);
  }

  /** Returns the nodes whose sums a task sends. */
  List<Node> nodesOf(int task) {
    return Node.root(replicas).cover(start(task), start(task + 1));
  }
}
