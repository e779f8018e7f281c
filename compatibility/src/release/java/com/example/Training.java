package com.example;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Region;
import org.isotensor.Sampler;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.Window;
import org.isotensor.init.Initializer;
import org.isotensor.init.Initializers;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;

/** A user's program. On each engine that it is given, it prints only results that are exact. */
public final class Training {
  private static final Seed SEED = Seed.of(42, -7).fold("layer é").fold(3);

  /** Odd, and large enough to be drawn by several threads. */
  private static final Shape LARGE = Shape.of(601, 499);

  private Training() {}

  public static void main(String[] engines) {
    BackendOptions options = BackendOptions.defaults();
    Print.line("options", List.of(options.maxBytes(), options.threads(), options.settings()));
    Print.line("seeds", SEED.split(3));
    for (String engine : engines) {
      System.setProperty("isotensor.backend", engine);
      try (Backend k = Backends.open();
          Scope scope = k.scope()) {
        String name = k.name() + " ";
        draw(k, name);
        initialize(k, name);
        train(k, name);
        if (engine.equals("bits")) {
          Print.line(name + "dtypes", k.dtypes());
          for (String operation : List.of("exp", "add", "lt", "max")) {
            Print.line(name + operation, k.placements().get(operation).get(DType.FLOAT32));
          }
        }
      }
      if (List.of("nd4j", "tensorflow", "djl").contains(engine)) {
        try (Backend k = Backends.open(options.withSampler(Sampler.ENGINE));
            Scope scope = k.scope()) {
          Print.line(engine + " own uniform", k.randomUniform(Shape.of(99), 0, 1, SEED));
          Print.line(engine + " own normal", k.randomNormal(Shape.of(99), 0, 1, SEED));
        }
      }
    }
  }

  private static void draw(Backend k, String name) {
    Map<String, Distribution> floats =
        Map.of(
            "uniform", Distribution.uniform(-1, 3),
            "normal", Distribution.normal(0.5, 2),
            "truncated", Distribution.truncatedNormal(0, 0.02),
            "tail", Distribution.truncatedNormal(1, 2, 3, Double.POSITIVE_INFINITY),
            "bernoulli", Distribution.bernoulli(0.9));
    new TreeMap<>(floats)
        .forEach((label, law) -> draw(k, name + label, law, DType.FLOAT32, DType.FLOAT64));
    draw(k, name + "mask", Distribution.bernoulli(0.3), DType.BOOL, DType.INT32);
    draw(k, name + "bytes", Distribution.integers(0, 256), DType.INT32, DType.INT64);
    draw(k, name + "dice", Distribution.integers(1, 7), DType.INT32, DType.INT64);
    draw(k, name + "wide", Distribution.integers(-5, 1L << 60), DType.INT64);
    Print.line(name + "permutation", k.permutation(1000, SEED));
    Print.line(name + "first without a seed", k.randomNormal(Shape.of(5), 0, 1));
    Print.line(name + "second without a seed", k.permutation(5));
  }

  private static void draw(Backend k, String label, Distribution law, DType... dtypes) {
    Region far = Region.of(new long[] {999_999_999, 3}, new long[] {1, 5});
    for (DType dtype : dtypes) {
      Print.line(label, k.random(law, Shape.of(7), dtype, SEED));
      Print.line(label, k.random(law, LARGE, dtype, SEED));
      Print.line(label, k.random(law, Shape.of(1_000_000_000, 512), dtype, SEED, far));
    }
  }

  private static void initialize(Backend k, String name) {
    String names =
        "normal tnormal uniform xavier xavier_in xavier_out zero one identity orthogonal"
            + " glorot_uniform glorot_normal he_uniform he_normal lecun_uniform lecun_normal";
    Initializer own =
        (b, shape, dtype, seed) -> b.random(Distribution.bernoulli(0.5), shape, dtype, seed);
    try (VariableStore store = VariableStore.create(k, SEED)) {
      for (String path : names.split(" ")) {
        Shape shape = path.equals("identity") ? Shape.of(3, 3) : Shape.of(6, 9);
        store.scope("named").getVariable(path, shape, Initializers.named(path));
      }
      store.root().getVariable("default", Shape.of(3, 3, 2, 4));
      store.root().getVariable("own", Shape.of(9), own);
      store.paths().forEach(path -> Print.line(name + path, store.get(path).value()));
    }
  }

  /** Small whole numbers and halves, which no order of additions rounds. */
  private static void train(Backend k, String name) {
    Tensor images = k.range(-7, 11, 1, DType.FLOAT32).reshape(2, 1, 3, 3);
    Variable kernel = k.createVariable(new float[] {1, 2, -1, 3}, Shape.of(1, 1, 2, 2), "kernel");
    Tensor head = k.tensor(new float[] {1, 2, 3, 4}, Shape.of(2, 2), Layout.COLUMN_MAJOR);
    try (Tape tape = k.tape()) {
      Tensor hidden = images.conv2d(kernel.value(), Window.of(2, 2)).relu().reshape(-1, 2).div(2);
      Tensor rounded = k.customGradient(List.of(hidden), hidden::round, (g, in, out) -> List.of(g));
      Tensor scores = rounded.matmul(head);
      Print.line(name + "classes", scores.argmax(1));
      Print.line(name + "confident", scores.max(1).gt(50));
      tape.backward(scores.square().sum());
    }
    kernel.assign(kernel.value().sub(kernel.gradient().mul(0.25)));
    Print.line(name + "trained", kernel.value());
  }
}
