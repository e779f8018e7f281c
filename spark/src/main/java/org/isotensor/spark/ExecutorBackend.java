package org.isotensor.spark;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.function.Function;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Sampler;
import org.isotensor.internal.replicas.Snapshot;
import org.isotensor.variables.VariableStore;
import org.jspecify.annotations.Nullable;

/**
 * How executors open their backends. What decides results comes from the driver, and the rest from
 * each executor's own properties.
 *
 * @param engines the user's choice of an engine for each executor, if there is one
 */
record ExecutorBackend(
    String driverEngine,
    @Nullable Function<String, String> engines,
    boolean reproducible,
    Sampler sampler,
    Map<String, String> settings)
    implements Serializable {

  private record Key(
      String engine,
      int threads,
      boolean reproducible,
      Sampler sampler,
      Map<String, String> settings) {}

  /** They stay open for as long as the executor lives. */
  private static final Map<Key, Backend> OPEN = new ConcurrentHashMap<>();

  static ExecutorBackend like(VariableStore store) {
    BackendOptions options = Snapshot.optionsOf(store);
    return new ExecutorBackend(
        store.backend().name(),
        null,
        options.reproducible(),
        options.sampler(),
        Map.copyOf(options.settings()));
  }

  ExecutorBackend withEngines(Function<String, String> engines) {
    return new ExecutorBackend(driverEngine, engines, reproducible, sampler, settings);
  }

  /** Returns the backend of the executor that runs this task, which the first task opens. */
  Backend get() {
    SparkEnv executor = SparkEnv.get();
    try {
      BackendOptions options = options(executor.conf());
      String engine = engineOf(executor.executorId());
      return OPEN.computeIfAbsent(
          new Key(engine, options.threads(), reproducible, sampler, options.settings()),
          key -> Backends.open(engine, options));
    } catch (Exception e) {
      throw new BackendException(
          "step: executor %s cannot open its engine: %s"
              .formatted(executor.executorId(), e instanceof BackendException ? e.getMessage() : e),
          e);
    }
  }

  private String engineOf(String executor) throws Exception {
    if (engines != null) {
      return Objects.requireNonNull(engines.call(executor), "engines returned null");
    }
    return Stream.of(System.getProperty("isotensor.backend"), System.getenv("ISOTENSOR_BACKEND"))
        .filter(name -> name != null && !name.isBlank())
        .findFirst()
        .orElse(driverEngine);
  }

  private BackendOptions options(SparkConf conf) {
    BackendOptions options =
        BackendOptions.defaults().withReproducible(reproducible).withSampler(sampler);
    if (System.getProperty("isotensor.threads", "").isBlank()) {
      options = options.withThreads((int) Math.max(1, Tasks.cpusOfEach(conf)));
    }
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      if (!options.settings().containsKey(setting.getKey())) {
        options = options.withSetting(setting.getKey(), setting.getValue());
      }
    }
    return options;
  }
}
