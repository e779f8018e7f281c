package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;

class Gpt2StoreTest {
  @Test
  void oneSeedGivesOneModelOnEveryEngineInAnyOrderWithinASmallHeap() throws Exception {
    String expected = Model.digest("java", 0);
    assertThat(expected).startsWith("124439808 parameters");
    int order = 1;
    for (String engine : List.of("nd4j", "tensorflow", "djl")) {
      Run run = Run.childJvm(List.of("-Xmx256m"), Model.class, engine, Integer.toString(order++));
      assertThat(run.status()).as(run.err()).isZero();
      assertThat(run.out().strip()).as(engine).isEqualTo(expected);
    }
  }

  /**
   * Creates GPT-2 small's variables in a shuffled order, and digests them in the order of paths.
   */
  static final class Model {
    private static final int WIDTH = 768;

    private Model() {}

    public static void main(String[] args) throws NoSuchAlgorithmException {
      System.out.println(digest(args[0], Integer.parseInt(args[1])));
    }

    static String digest(String engine, int order) throws NoSuchAlgorithmException {
      Map<String, VariableSpec> specs = specs();
      List<String> shuffled = new ArrayList<>(specs.keySet());
      Collections.shuffle(shuffled, new Random(order));
      try (Backend k = Backends.open(engine);
          VariableStore store = VariableStore.create(k, Seed.of(42))) {
        shuffled.forEach(path -> store.root().getVariable(path, specs.get(path)));
        MessageDigest sha = MessageDigest.getInstance("SHA-256");
        specs.keySet().forEach(path -> add(sha, store.get(path)));
        return k.liveBytes() / Float.BYTES
            + " parameters, "
            + HexFormat.of().formatHex(sha.digest());
      }
    }

    private static void add(MessageDigest sha, Variable variable) {
      ByteBuffer chunk = ByteBuffer.allocate(1 << 18).order(ByteOrder.LITTLE_ENDIAN);
      try (Tensor value = variable.value()) {
        for (long done = 0; done < value.shape().size(); done += chunk.limit() / Float.BYTES) {
          chunk
              .clear()
              .limit((int) Math.min(chunk.capacity(), (value.shape().size() - done) * Float.BYTES));
          value.read(done, chunk.asFloatBuffer());
          sha.update(chunk);
        }
      }
    }

    private static Map<String, VariableSpec> specs() {
      Map<String, VariableSpec> specs = new TreeMap<>();
      specs.put("wte", matrix(50257, WIDTH));
      specs.put("wpe", matrix(1024, WIDTH));
      layer(specs, "ln_f", ones(), WIDTH);
      for (int block = 0; block < 12; block++) {
        String path = "h" + block;
        layer(specs, path + "/ln_1", ones(), WIDTH);
        layer(specs, path + "/attn/c_attn", matrix(WIDTH, 3 * WIDTH), 3 * WIDTH);
        layer(specs, path + "/attn/c_proj", matrix(WIDTH, WIDTH), WIDTH);
        layer(specs, path + "/ln_2", ones(), WIDTH);
        layer(specs, path + "/mlp/c_fc", matrix(WIDTH, 4 * WIDTH), 4 * WIDTH);
        layer(specs, path + "/mlp/c_proj", matrix(4 * WIDTH, WIDTH), WIDTH);
      }
      return specs;
    }

    private static void layer(
        Map<String, VariableSpec> specs, String path, VariableSpec weights, int outputs) {
      specs.put(path + "/w", weights);
      specs.put(
          path + "/b", VariableSpec.of(Shape.of(outputs)).withInitializer(Initializers.zero()));
    }

    private static VariableSpec matrix(int rows, int columns) {
      return VariableSpec.of(Shape.of(rows, columns)).withInitializer(Initializers.normal(0, 0.02));
    }

    private static VariableSpec ones() {
      return VariableSpec.of(Shape.of(WIDTH)).withInitializer(Initializers.one());
    }
  }
}
