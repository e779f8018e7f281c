package org.isotensor.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replica;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A real model above 2 GiB, under Spark's default limits for messages and results. */
@EnabledIfSystemProperty(named = "hugeModel", matches = "true", disabledReason = "needs 16 GB")
class HugeModelTest {
  private static final int VARIABLES = 33;
  private static final Shape SHAPE = Shape.of(1 << 24);

  @Test
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void goesOutAndItsGradientsComeBack() throws Exception {
    // Spark keeps little on the heap, and the rest of the broadcasts on disk.
    SparkConf conf = Contexts.cluster(1, 7168).set("spark.memory.fraction", "0.05");
    conf.set("spark.executor.extraJavaOptions", "-XX:+UseG1GC");
    try (JavaSparkContext spark = new JavaSparkContext(conf);
        Backend k = Backends.open("java")) {
      VariableStore store = VariableStore.create(k, Seed.of(0));
      for (int i = 0; i < VARIABLES; i++) {
        store.root().getVariable("w" + i, SHAPE, Initializers.uniform(-1, 1));
      }
      SparkReplicas replicas = SparkReplicas.of(spark, store, 2).withTasks(2);
      TaskLog log =
          TaskLog.of(spark, () -> replicas.step(Seed.of(0), List.of(1, 3), HugeModelTest::loss));
      assertThat(log.bytesToDriver()).isGreaterThan(1L << 31);

      for (Variable w : store.globalVariables()) {
        try (Scope scope = k.scope()) {
          Tensor expected = w.value().add(w.value().mul(3)).div(2);
          assertThat(w.gradient().sub(expected).abs().max().toFloat()).isZero();
        }
      }
    }
  }

  /** Its gradient is each variable times the row. */
  private static Tensor loss(Replica replica, List<Integer> share) {
    Tensor loss = replica.backend().constant(0, Shape.of());
    for (Variable w : replica.variables().store().globalVariables()) {
      try (Tensor products = w.value().mul(w.value().stopGradient())) {
        loss = loss.add(products.sum());
      }
    }
    return loss.mul(share.get(0));
  }
}
