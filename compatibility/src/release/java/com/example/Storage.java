package com.example;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializer;
import org.isotensor.init.Initializers;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.Checkpoints;
import org.isotensor.weights.Npy;
import org.isotensor.weights.RestoreOptions;
import org.isotensor.weights.Safetensors;
import org.isotensor.weights.Weights;

/**
 * Stores one of everything in the working directory. {@code save} prints what it was about to
 * write, and {@code open} what it has read, so the two must print the same.
 */
public final class Storage {
  private static final Path CHECKPOINT = Path.of("checkpoint.safetensors");
  private static final Path INDEX = Path.of("model.safetensors.index.json");
  private static final Path OBJECTS = Path.of("objects.ser");
  private static final List<String> DTYPES =
      List.of("float32", "float64", "int32", "int64", "bool");
  private static final Map<String, String> STRINGS =
      Map.of("step", "1200", "seed", Seed.of(42, -1).toString(), "", "", "é\"\\\n", "\t\0😀");

  private Storage() {}

  public static void main(String[] args) throws Exception {
    try (Backend k = Backends.open("java")) {
      if (args[0].equals("save")) {
        save(k);
      } else {
        open(k);
      }
    }
  }

  private static void save(Backend k) throws IOException {
    VariableStore model = model(k);
    Checkpoints.save(model, CHECKPOINT, STRINGS);
    print("restored into nothing", model, STRINGS);
    print("restored into its model", model, STRINGS);

    Map<String, String> shards = new TreeMap<>();
    for (String dtype : DTYPES) {
      Tensor value = model.get("edges/" + dtype).value();
      Npy.save(Path.of(dtype + ".npy"), value);
      Print.line("npy", value);
      shards.put(dtype, dtype + ".safetensors");
      Safetensors.save(Path.of(shards.get(dtype)), Map.of(dtype, value), STRINGS);
      Print.line("metadata", new TreeMap<>(STRINGS));
      Print.line("shard", value);
    }
    Safetensors.saveIndex(INDEX, shards);

    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(OBJECTS))) {
      out.writeObject(objects());
    }
    print(k, objects());
  }

  private static void open(Backend k) throws IOException, ClassNotFoundException {
    VariableStore empty = VariableStore.create(k, Seed.of(0));
    Checkpoints.restore(
        empty, CHECKPOINT, RestoreOptions.defaults().withExtra(RestoreOptions.Policy.CREATE));
    print("restored into nothing", empty, Checkpoints.strings(CHECKPOINT));
    VariableStore declared = declareLike(model(k));
    print("restored into its model", declared, Checkpoints.restore(declared, CHECKPOINT).strings());

    try (Weights sharded = Weights.open(INDEX)) {
      for (String dtype : DTYPES) {
        Print.line("npy", Npy.load(Path.of(dtype + ".npy"), k));
        try (Weights shard = Weights.open(Path.of(dtype + ".safetensors"))) {
          Print.line("metadata", new TreeMap<>(shard.metadata()));
        }
        Print.line("shard", sharded.load(dtype, k));
      }
    }

    try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(OBJECTS))) {
      print(k, (List<?>) in.readObject());
    }
  }

  /** Its order is neither that of the names nor that of the dtypes' widths. */
  private static VariableStore model(Backend k) {
    VariableStore store = VariableStore.create(k, Seed.of(42));
    Shape shape = Shape.of(2, 3);
    float nan = Float.intBitsToFloat(0x7fc12345);
    double wideNan = Double.longBitsToDouble(0xfff8000000012345L);
    List<Tensor> edges =
        List.of(
            k.tensor(new boolean[] {true, false, true}, Shape.of(3)),
            k.tensor(new float[] {nan, -0f, 0x1p-149f, 3e38f, -1 / 0f, 0.1f}, shape),
            k.tensor(new long[] {Long.MIN_VALUE, Long.MAX_VALUE, (1L << 53) + 1, -1, 0, 1}, shape),
            k.tensor(new int[] {Integer.MIN_VALUE, Integer.MAX_VALUE, 16777217, -1, 0, 1}, shape),
            k.tensor(new double[] {wideNan, -0d, 0x1p-1074, 1e308, 1 / 0d, 0.1}, shape));
    edges.forEach(value -> store.scope("edges").getVariable(value.dtype().toString(), value));
    Variable embedding = store.scope("embed").getVariable("w", Shape.of(1201, 513));
    store.addToCollection("decay", embedding);
    store
        .scope("block 1")
        .scope("norm.é\"😀")
        .getVariable(
            "mean",
            VariableSpec.of(Shape.of(5))
                .withTrainable(false)
                .withCollections("statistics", "decay"));
    store.add("out/w", embedding);
    store.root().getVariable("step", k.constant(1200, Shape.of(), DType.INT64));
    store.root().getVariable("empty", k.constant(0, Shape.of(0, 3)));
    store.root().getVariable("deep", Shape.of(1, 2, 1, 2, 1, 2, 1, 2));
    return store;
  }

  /** Declares the same paths and ties, but leaves values, flags and collections to the file. */
  private static VariableStore declareLike(VariableStore model) {
    VariableStore store = VariableStore.deferred(model.backend(), Seed.of(0));
    for (String path : model.paths()) {
      Variable like = model.get(path);
      store.add(
          path,
          store
              .find(model.pathsOf(like).get(0))
              .orElseGet(() -> model.backend().declareVariable(like.shape(), like.dtype(), path)));
    }
    return store;
  }

  private static List<Object> objects() {
    List<Object> objects = new ArrayList<>();
    objects.add(Seed.of(42, -1));
    objects.add(Shape.of(2, 3));
    objects.add(Region.of(new long[] {1, 0}, new long[] {1, 3}));
    objects.add(Initializers.random(Distribution.bernoulli(0.3)));
    objects.add(Distribution.integers(-3, 1L << 40));
    objects.add(Initializers.constant(0.5));
    objects.add(Initializers.of(new float[] {1, 2, 3, 4}, Shape.of(2, 2)));
    Initializers.names().forEach(name -> objects.add(Initializers.named(name)));
    return objects;
  }

  private static void print(Backend k, List<?> objects) {
    for (Object object : objects) {
      if (object instanceof Initializer initializer) {
        Print.line("initializer", initializer.create(k, Shape.of(2, 2), DType.FLOAT32, Seed.of(1)));
      } else if (object instanceof Distribution law) {
        Print.line("distribution", k.random(law, Shape.of(4), DType.INT64, Seed.of(1)));
      } else {
        Print.line("object", object);
      }
    }
  }

  private static void print(String label, VariableStore store, Map<String, String> strings) {
    Print.line(label, new TreeMap<>(strings));
    for (String path : store.paths()) {
      Variable variable = store.get(path);
      Print.line(path, variable.value());
      Print.line(path + " trainable", variable.isTrainable());
      Print.line(path + " collections", store.collectionsOf(variable));
      Print.line(path + " paths", store.pathsOf(variable));
    }
  }
}
