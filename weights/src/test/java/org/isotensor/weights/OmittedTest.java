package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.isotensor.Shape;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A tensor that cannot be listed is named with the reason, and stops no other. */
class OmittedTest extends WeightsTestBase {
  private static final String RANK_9 = "the rank is 9, above the limit of 8";
  private static final RestoreOptions STRICT = RestoreOptions.defaults();

  /** Holds 'deep', of rank 9, and then 'w', of rank 8. */
  private Path model(String format) throws IOException {
    String dims = "1,1,1,1,1,1,1,1";
    String graphDims = "dtype: DT_FLOAT float_val: 5 tensor_shape { %s }";
    String onnxW = "initializer { name: 'w' data_type: 1 float_data: 5 dims: [" + dims + "] }";
    String onnxDeep = "data_type: 1 float_data: 4 dims: [1," + dims + "]";
    Path shard =
        file(
            "shard",
            Samples.safetensors(
                "{'deep':{'dtype':'F32','shape':[1,%1$s],'data_offsets':[0,4]},'w':{'dtype':'F32','shape':[%1$s],'data_offsets':[4,8]}}"
                    .formatted(dims),
                Samples.floats(4, 5)));
    return switch (format) {
      case "safetensors" -> shard;
      case "index" -> file("index", "{\"weight_map\": {\"deep\": \"shard\", \"w\": \"shard\"}}");
      case "npz" ->
          file(
              "npz",
              Samples.zip(
                  Map.of(
                      "deep.npy", Samples.npy("'<f4'", "(1," + dims + ")", Samples.floats(4)),
                      "w.npy", Samples.npy("'<f4'", "(" + dims + ")", Samples.floats(5)))));
      case "GraphDef" ->
          file(
              "graph",
              Samples.constant("deep", graphDims.formatted("dim { size: 1 }".repeat(9)))
                  + Samples.constant("w", graphDims.formatted("dim { size: 1 }".repeat(8))));
      case "ONNX initializer" ->
          file("onnx", Samples.onnx("initializer { name: 'deep' " + onnxDeep + " }" + onnxW));
      default ->
          file(
              "onnx",
              Samples.onnx(
                  "node { op_type: 'Constant' output: 'deep' attribute { name: 'value' t { "
                      + onnxDeep
                      + " } } }"
                      + onnxW));
    };
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"safetensors", "index", "npz", "GraphDef", "ONNX initializer", "ONNX Constant"})
  void aTensorOfRankNineIsRefusedAlone(String format) throws IOException {
    Path file = model(format);
    try (Weights weights = Weights.open(file)) {
      assertThat(weights.entries()).map(WeightsEntry::name).containsExactly("w");
      assertThat(values(weights.load("w", k))).containsExactly(5);
      assertThat(weights.omitted()).isEqualTo(Map.of("deep", RANK_9));
      assertRefused(file, () -> weights.load("deep", k), "tensor 'deep': " + RANK_9);
      weights
          .graph()
          .ifPresent(graph -> assertRefused(file, () -> graph.evaluate("deep:0", k), RANK_9));
    }
  }

  @Test
  void aRestoreAccountsForATensorOfRankNine() throws IOException {
    Path file = model("safetensors");
    try (VariableStore store = VariableStore.deferred(k, Seed.of(0))) {
      store.root().getVariable("w", Shape.of(1, 1, 1, 1, 1, 1, 1, 1));
      assertRefused(file, () -> Checkpoints.restore(store, file), "extra in the file: 'deep'");
      assertRefused(
          file,
          () -> Checkpoints.restore(store, file, STRICT.withExtra(RestoreOptions.Policy.CREATE)),
          RANK_9);
      Checkpoints.restore(store, file, STRICT.withExtra(RestoreOptions.Policy.IGNORE));
      assertThat(values(store.get("w").value())).containsExactly(5);

      store.root().getVariable("deep", Shape.of(1));
      assertThat(Checkpoints.compare(store, file, STRICT))
          .hasToString("1 matched, 0 missing, 0 extra, 1 mismatched");
      assertThat(Checkpoints.restore(store, file, STRICT.withFilter("w"::equals)).matched())
          .containsExactly("w");
    }
  }

  @Test
  void aShardMayHoldWhatTheIndexDoesNotList() throws IOException {
    String header =
        "{'%s':{'dtype':'F32','shape':[],'data_offsets':[0,4]},'%s':{'dtype':'F32','shape':[],'data_offsets':[4,8]}}";
    file("0", Samples.safetensors(header.formatted("a", "b"), Samples.floats(1, 2)));
    file("1", Samples.safetensors(header.formatted("b", "c"), Samples.floats(3, 4)));
    Path index = file("index", "{\"weight_map\": {\"a\": \"0\", \"b\": \"1\"}}");
    String reason = "the index does not list it, though shard '1' holds it";
    try (Weights weights = Weights.open(index);
        VariableStore store = VariableStore.deferred(k, Seed.of(0))) {
      assertRefused(index, () -> weights.load("c", k), "tensor 'c': " + reason);
      assertThat(weights.omitted()).containsOnlyKeys("c");
      assertThat(values(weights.load("b", k))).containsExactly(3);

      Checkpoints.restore(store, index, STRICT.withExtra(RestoreOptions.Policy.CREATE));
      assertThat(store.paths()).containsExactly("a", "b");
      store.root().getVariable("c", Shape.of());
      assertRefused(index, () -> Checkpoints.restore(store, index), "missing", "'c' (" + reason);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Variable", "VariableV2", "VarHandleOp", "Placeholder"})
  void aGraphThatIsNotFrozenNamesItsVariables(String op) throws IOException {
    String type = "attr { key: 'dtype' value { type: %s } }";
    Path file =
        file(
            "graph",
            Samples.node("x", "Placeholder", type.formatted("DT_FLOAT"))
                + Samples.constant("initial", "dtype: DT_FLOAT float_val: 1")
                + Samples.node(
                    "w", op, type.formatted(op.equals("Placeholder") ? "DT_RESOURCE" : "DT_FLOAT"))
                + Samples.node("w/read", "Identity", "input: 'w'"));
    try (Weights weights = Weights.open(file)) {
      assertRefused(file, () -> weights.load("w/read:0", k), "tensor 'w': a variable", "freeze");
      assertThat(weights.omitted()).containsOnlyKeys("w");
      assertThat(values(weights.load("initial", k))).containsExactly(1);
    }
  }

  @Test
  void anOmittedTensorStillHasAUniqueName() throws IOException {
    String w = "initializer { name: 'w' data_type: 1 float_data: 1 }";
    String deep = w.replace("}", "dims: 1 ".repeat(9) + "}");
    assertRefused(file("model", Samples.onnx(w + deep)), "duplicate name");
    assertRefused(file("model", Samples.onnx(deep + w)), "duplicate name");
  }
}
