package consumer;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.spark.SparkReplicas;
import org.isotensor.variables.VariableStore;

/** Runs one step whose gradient is the mean of its rows. */
public final class OnSpark {
  private OnSpark() {}

  public static void main(String[] args) {
    SparkConf conf =
        new SparkConf()
            .setAppName("consumer")
            .setMaster("local[2]")
            .set("spark.driver.host", "127.0.0.1")
            .set("spark.ui.enabled", "false");
    try (JavaSparkContext spark = new JavaSparkContext(SparkReplicas.configure(conf));
        Backend k = Backends.open();
        VariableStore store = VariableStore.create(k, Seed.of(1));
        SparkReplicas replicas = SparkReplicas.of(spark, store, 3)) {
      Variable w = store.root().getVariable("w", k.constant(1, Shape.of()));
      replicas.step(
          Seed.of(2),
          spark.parallelize(List.of(1, 2, 6)),
          row -> row,
          (replica, share) -> replica.variables().getVariable("w").value().mul(share.get(0)));
      if (w.gradient().toFloat() != 3) {
        throw new AssertionError("the gradient is " + w.gradient() + ", expected 3");
      }
    }
  }
}
