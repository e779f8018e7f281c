package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;

/** The known digests come from the Python functions in docs/variables.md. */
class DigestTest extends CoreTestBase {
  private static final int SEVERAL_CHUNKS = 200_000;

  @Test
  void floatsCountAsFloat64WithOneFormOfNaN() {
    String known = "c675109b899aa3b7fe791667f80198600c9385930c662d1c243f5b6fc5f4bf1f";
    float[] singles = {
      1.5f, -0f, Float.MIN_VALUE, Float.NEGATIVE_INFINITY, Float.intBitsToFloat(0xffc12345)
    };

    assertThat(k.tensor(singles, Shape.of(5, 1)).digest()).isEqualTo(known);
    assertThat(vector(1.5, -0.0, 0x1p-149, Double.NEGATIVE_INFINITY, Double.NaN).digest())
        .isEqualTo(known);
    assertThat(vector(1.5, 0, 0x1p-149, Double.NEGATIVE_INFINITY, Double.NaN).digest())
        .isNotEqualTo(known);
  }

  @Test
  void integersAndBoolsCountAsInt64() {
    assertThat(k.tensor(new long[] {Long.MIN_VALUE, (1L << 53) + 1}, Shape.of(2)).digest())
        .isEqualTo("f14f75058ea60ebb85b91e5e013917c2f41bc2220840ce1d1118f546b8533b46");
    assertThat(k.tensor(new int[] {-1, 2}, Shape.of(2)).digest())
        .isEqualTo("f063fde67de22b6151b1049a822d081e5ef373d20ddbc3c9d3bd72115e6e13d1");
    assertThat(k.tensor(new boolean[] {true, false}, Shape.of(2)).digest())
        .isEqualTo("4cbbd8ca5215b8d161aec181a74b694f4e24b001d5b081dc0030ed797a8973e0");
  }

  @Test
  void anEmptyTensorHasTheDigestOfNoBytes() {
    assertThat(k.constant(1, Shape.of(3, 0)).digest())
        .isEqualTo("e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  }

  @Test
  void aLargeTensorIsReadInChunks() {
    Tensor x = k.range(0, SEVERAL_CHUNKS, 1, DType.FLOAT32);
    engine.longestTransfer.set(0);

    assertThat(x.digest())
        .isEqualTo("a6d32ba78bb002e4df415834863acc737b0cdd941cc5e6e029344d28453a1f5d");
    assertThat(engine.longestTransfer.get()).isBetween(1L, SEVERAL_CHUNKS / 3L);
  }

  @Test
  void aViewHasTheDigestOfItsElements() {
    Tensor x = k.range(0, SEVERAL_CHUNKS, 1, DType.FLOAT32).reshape(400, 500);
    for (Tensor view :
        List.of(
            x.transpose(),
            x.slice(0, 7, 390),
            x.slice(1, 3, 480),
            x.slice(1, 499, 0, -2),
            x.broadcastTo(Shape.of(2, 400, 500)))) {
      assertThat(view.digest()).isEqualTo(k.tensor(view.toFloatArray(), view.shape()).digest());
    }
  }

  @Test
  void aClosedTensorHasNone() {
    for (Tensor x : List.of(vector(1), vector())) {
      x.close();
      assertThatIllegalStateException().isThrownBy(x::digest).withMessageStartingWith("digest: ");
    }
  }

  /** UTF-16 would put the emoji before the ligature, and UTF-8 puts it after. */
  @Test
  void aStoreHasOneDigestInAnyOrderOfCreation() {
    Map<String, Tensor> values =
        Map.of(
            "layer/w", k.tensor(new float[] {1, 2, 3, 4, 5, 6}, Shape.of(2, 3)),
            "layer", k.constant(7, Shape.of(), DType.INT64),
            "two words\n", k.constant(0, Shape.of(0, 2), DType.FLOAT64),
            "ﬁ", k.tensor(new boolean[] {true}, Shape.of(1)),
            "😀", k.tensor(new int[] {-1}, Shape.of(1)));
    List<String> paths = values.keySet().stream().sorted().collect(Collectors.toList());
    for (int seed = 0; seed < 2; seed++) {
      try (VariableStore store = VariableStore.create(k, Seed.of(seed))) {
        paths.forEach(path -> store.add(path, k.createVariable(values.get(path))));
        store.add("tied", store.get("layer/w")).setTrainable(seed == 0);

        assertThat(store.digest())
            .isEqualTo("b82a4d727edf8577f0f40547edf02fe23e9110e8330db300db38849b43baaed5");
      }
      Collections.reverse(paths);
    }
  }

  @Test
  void aStoresPathsDtypesShapesAndValuesAllCount() {
    Tensor x = vector(1, 2);

    assertThat(
            List.of(
                digestOfStore("a", x),
                digestOfStore("b", x),
                digestOfStore("a", x.cast(DType.FLOAT32)),
                digestOfStore("a", x.reshape(2, 1)),
                digestOfStore("a", vector(1, Math.nextUp(2.0)))))
        .doesNotHaveDuplicates();
  }

  @Test
  void aStoreThatCannotBeReadSaysWhy() {
    VariableStore store = VariableStore.deferred(k, Seed.of(1));
    try (store) {
      store.root().getVariable("layer/w", Shape.of(2));
      assertThatIllegalStateException()
          .isThrownBy(store::digest)
          .withMessageStartingWith("digest: \"layer/w\" has no value");
    }
    assertThatIllegalStateException()
        .isThrownBy(store::digest)
        .withMessage("digest: the store is closed");
    assertThatIllegalStateException()
        .isThrownBy(() -> digestOfStore(String.valueOf(Character.MIN_SURROGATE), vector(1)))
        .withMessageContaining("lone surrogate");
  }

  private String digestOfStore(String path, Tensor value) {
    try (VariableStore store = VariableStore.create(k, Seed.of(1))) {
      store.add(path, k.createVariable(value));
      return store.digest();
    }
  }
}
