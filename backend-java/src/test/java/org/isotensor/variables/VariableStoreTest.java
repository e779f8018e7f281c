package org.isotensor.variables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializer;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariableStoreTest {
  private static final Seed SEED = Seed.of(7);
  private static final Shape SHAPE = Shape.of(4, 3);

  private final Backend k = Backends.open("java");
  private final VariableStore store = VariableStore.create(k, SEED);

  @AfterEach
  void close() {
    k.close();
  }

  @Test
  void aValueDependsOnlyOnTheSeedAndThePath() {
    float[] a = values(store.scope("a").getVariable("w", SHAPE));
    float[] b = values(store.scope("b").getVariable("w", SHAPE));
    VariableStore reversed = VariableStore.create(k, SEED);
    assertThat(values(reversed.root().getVariable("b/w", SHAPE))).containsExactly(b);
    assertThat(values(reversed.root().getVariable("a/w", SHAPE)))
        .containsExactly(a)
        .isNotEqualTo(b);
    Tensor expected =
        Initializers.glorotUniform().create(k, SHAPE, DType.FLOAT32, SEED.fold("a/w"));
    assertThat(a).containsExactly(expected.toFloatArray());
    assertThat(expected.min().toFloat()).isNegative();
    assertThat(expected.max().toFloat()).isPositive();
  }

  @Test
  void innerScopesInheritAndLeaveTheOuterAlone() {
    VariableScope outer = store.scope("outer");
    Variable v =
        outer
            .withDType(DType.INT64)
            .withInitializer(Initializers.constant(5))
            .scope("inner")
            .getVariable("v", Shape.of());
    assertThat(v.name()).contains("outer/inner/v");
    assertThat(v.value().toLong()).isEqualTo(5);
    assertThat(v.isTrainable()).isFalse();
    assertThat(outer.getVariable("w", SHAPE).dtype()).isEqualTo(DType.FLOAT32);
  }

  @Test
  void automaticReuseGivesOneVariable() {
    for (int i = 0; i < 3; i++) {
      store.scope("s").withReuse(Reuse.AUTOMATIC).getVariable("v", SHAPE);
    }
    assertThat(store.paths()).containsExactly("s/v");
    assertThat(store.scope("s").getVariable("v"))
        .isSameAs(store.scope("s").withReuse(Reuse.REUSE_ONLY).getVariable("v", SHAPE));
  }

  @Test
  void conflictsNameThePathAndBothSides() {
    VariableScope s = store.scope("s");
    VariableScope reusing = s.withReuse(Reuse.REUSE_ONLY);
    s.getVariable("v", SHAPE);
    assertThatThrownBy(() -> s.getVariable("v", Shape.of(2)))
        .hasMessageContainingAll("\"s/v\"", "float32 [2]", "float32 [4, 3]", "CREATE_ONLY");
    assertThatThrownBy(() -> reusing.getVariable("u", SHAPE))
        .hasMessageContainingAll("\"s/u\"", "does not exist", "REUSE_ONLY");
    assertThatThrownBy(() -> reusing.getVariable("v", Shape.of(3, 4)))
        .hasMessageContainingAll("\"s/v\"", "[3, 4]", "[4, 3]");
    assertThatThrownBy(() -> reusing.withDType(DType.FLOAT64).getVariable("v", SHAPE))
        .hasMessageContainingAll("\"s/v\"", "float64", "float32");
    assertThatThrownBy(() -> store.add("s/v", k.declareVariable(Shape.of(9), DType.BOOL, null)))
        .hasMessageContainingAll("\"s/v\"", "bool [9]", "float32 [4, 3]");
    assertThatThrownBy(() -> store.get("s/v").assign(k.constant(1, Shape.of(12))))
        .hasMessageContainingAll("\"s/v\"", "[12]", "[4, 3]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/a", "a/", "a//b"})
  void aNameHasNoEmptySegment(String name) {
    assertThatThrownBy(() -> store.scope(name))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("empty");
  }

  @Test
  void anInitialValueIsCheckedUnlessValidationIsOff() {
    VariableSpec spec =
        VariableSpec.of(SHAPE).withInitialValue(k.constant(2, Shape.of(5), DType.FLOAT64));
    assertThatThrownBy(() -> store.root().getVariable("v", spec))
        .hasMessageContainingAll("\"v\"", "[4, 3]", "[5]");
    assertThat(
            store.root().getVariable("v", spec.withShapeValidation(false)).value().toDoubleArray())
        .containsExactly(2, 2, 2, 2, 2);
  }

  @Test
  void aFailedCreationLeavesNothingBehind() {
    Initializer wrongShape = (backend, shape, dtype, seed) -> backend.constant(0, Shape.of(1));
    assertThatThrownBy(() -> store.root().getVariable("v", SHAPE, wrongShape))
        .hasMessageContainingAll("\"v\"", "[1]");
    assertThatThrownBy(
            () ->
                store
                    .root()
                    .getVariable(
                        "v", VariableSpec.of(SHAPE).withDType(DType.INT32).withTrainable(true)))
        .hasMessageContaining("float dtype");
    assertThat(store.paths()).isEmpty();
    assertThat(k.liveBytes()).isZero();
  }

  @Test
  void listsKeepCreationOrderAndMatchWholeSegments() {
    Variable ten =
        store
            .scope("worker_10")
            .getVariable("w", VariableSpec.of(SHAPE).withCollections("decayed"));
    Variable frozen =
        store.scope("worker_1").getVariable("z", VariableSpec.of(SHAPE).withTrainable(false));
    Variable one =
        store
            .scope("worker_1")
            .getVariable("w", VariableSpec.of(SHAPE).withCollections("decayed", "logged"));
    store.addToCollection("decayed", frozen);
    assertThat(store.globalVariables()).containsExactly(ten, frozen, one);
    assertThat(store.globalVariables("worker_1"))
        .containsExactly(frozen, one)
        .isEqualTo(store.globalVariables("worker_1/"));
    assertThat(store.globalVariables("worker_1/w")).containsExactly(one);
    assertThat(store.globalVariables("worker")).isEmpty();
    assertThat(store.trainableVariables()).containsExactly(ten, one);
    assertThat(store.trainableVariables("worker_1")).containsExactly(one);
    assertThat(store.collection("decayed")).containsExactly(ten, frozen, one);
    assertThat(store.collection("decayed", "worker_10")).containsExactly(ten);
    assertThat(store.collectionsOf(one)).containsExactly("decayed", "logged");
  }

  @Test
  void aDeferredStoreAllocatesOnlyWhatIsInitializedAndKeepsWhatWasAssigned() {
    VariableStore deferred = VariableStore.deferred(k, SEED);
    Variable a = deferred.root().getVariable("a", SHAPE);
    Variable b = deferred.root().getVariable("b", SHAPE);
    Variable restored = deferred.root().getVariable("c", Shape.of(1));
    assertThatThrownBy(() -> deferred.root().getVariable("d", SHAPE, Initializers.identity()))
        .hasMessageContainingAll("\"d\"", "square");
    assertThat(k.liveBytes()).isZero();
    assertThatThrownBy(a::value)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("\"a\"", "not initialized");
    deferred.initialize(List.of(b));
    assertThat(deferred.uninitializedVariables()).containsExactly(a, restored);
    restored.assign(k.constant(9, Shape.of(1)));
    deferred.initializeAll();
    assertThat(values(restored)).containsExactly(9);
    assertThat(values(a)).containsExactly(values(store.root().getVariable("a", SHAPE)));
  }

  @Test
  void aTiedVariableHasTwoPathsAndIsListedOnce() {
    Variable table = store.add("embedding/table", k.createVariable(new float[6], Shape.of(2, 3)));
    store.add("head/kernel", table);
    store
        .root()
        .getVariable(
            "odd\n$1",
            VariableSpec.of(Shape.of(1000)).withDType(DType.FLOAT64).withTrainable(false));
    assertThat(store.trainableVariables())
        .containsExactly(table)
        .isEqualTo(store.globalVariables("head"));
    assertThat(store.pathsOf(table)).containsExactly("embedding/table", "head/kernel");
    assertThat(store.summary().lines())
        .containsExactly(
            "path                           dtype    shape   trainable  count  bytes",
            "embedding/table = head/kernel  float32  [2, 3]  yes            6     24",
            "odd\\u000a$1                    float64  [1000]  no         1,000  8,000",
            "total                                                      1,006  8,024");
  }

  @Test
  void threadsThatAskForOneNameGetOneVariable() throws Exception {
    VariableScope shared = store.root().withReuse(Reuse.AUTOMATIC);
    Callable<List<Variable>> askForAll =
        () -> IntStream.range(0, 200).mapToObj(i -> shared.getVariable("v" + i, SHAPE)).toList();
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      for (Future<List<Variable>> got : threads.invokeAll(Collections.nCopies(8, askForAll))) {
        assertThat(got.get()).isEqualTo(store.globalVariables());
      }
    } finally {
      threads.shutdown();
    }
    assertThat(k.liveTensors()).isEqualTo(200);
  }

  @Test
  void variablesOutliveScopesAndCloseWithTheStore() {
    Variable v;
    try (Scope scope = k.scope()) {
      v = store.root().getVariable("v", scope.adopt(k.constant(3, Shape.of(2))));
    }
    assertThat(values(v)).containsExactly(3, 3);
    store.close();
    assertThat(k.liveBytes()).isZero();
    assertThatThrownBy(store::paths)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("closed");
  }

  @Test
  void integersStartAtZeroByDefault() {
    assertThat(store.root().withDType(DType.INT64).getVariable("step", Shape.of()).value().toLong())
        .isZero();
  }

  @Test
  void aRemovedVariableFreesItsPathsAndCannotComeBackClosed() {
    Variable v = store.add("tie", store.root().getVariable("v", SHAPE));
    store.remove(v);
    v.close();
    assertThatThrownBy(() -> store.add("v", v)).hasMessageContaining("closed");
    assertThat(store.paths()).isEmpty();
    assertThat(store.uninitializedVariables()).isEmpty();
  }

  @Test
  void runningOutOfMemoryNamesTheVariable() {
    try (Backend small = Backends.open("java", BackendOptions.defaults().withMaxBytes(60))) {
      VariableStore deferred = VariableStore.deferred(small, SEED);
      deferred.root().getVariable("fits", SHAPE);
      deferred.root().getVariable("second", SHAPE);
      assertThatThrownBy(deferred::initializeAll)
          .isInstanceOf(MemoryLimitException.class)
          .hasMessageContaining("\"second\"");
    }
  }

  private static float[] values(Variable variable) {
    try (Tensor value = variable.value()) {
      return value.toFloatArray();
    }
  }
}
