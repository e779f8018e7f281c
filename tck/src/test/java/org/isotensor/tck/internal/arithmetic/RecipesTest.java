package org.isotensor.tck.internal.arithmetic;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.BackendSampling;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.FusedFunction;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.spi.Capabilities;
import org.isotensor.tck.Harness;
import org.isotensor.tck.HeapEngine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails for an operation whose bits nothing checks, and holds the books to their known answers. */
class RecipesTest {
  /** These neither take nor give floats. */
  private static final Set<String> WITHOUT_FLOATS =
      Set.of(
          "and",
          "or",
          "xor",
          "not",
          "bitwiseAnd",
          "bitwiseOr",
          "bitwiseXor",
          "bitwiseInvert",
          "bitwiseLeftShift",
          "bitwiseRightShift");

  /** These only move elements in or between backends, which section 2 checks bit for bit. */
  private static final Set<String> TRANSFERS =
      Set.of("tensor", "tensorAs", "tensorFrom", "copyTo", "declareVariable");

  private static final Set<Type> SOURCES_OF_TENSORS =
      Set.of(Tensor.class, Variable.class, FusedFunction.class, Tape.class);

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64", "FLOAT16", "BFLOAT16"})
  void everyOperationOfFloatsHasARecipe(DType dtype) {
    Set<String> unchecked = new TreeSet<>(operations());
    unchecked.removeAll(WITHOUT_FLOATS);
    unchecked.removeAll(TRANSFERS);
    unchecked.removeAll(operationsWithRecipes(dtype));

    assertThat(unchecked).as("the operations without a recipe in %s", dtype).isEmpty();
  }

  /** So the test above also fails if it stops seeing some kind of method. */
  @Test
  void recipesAndExemptionsNameOperationsThatExist() {
    Set<String> named = new TreeSet<>(WITHOUT_FLOATS);
    named.addAll(TRANSFERS);
    servings().forEach(serving -> named.add(serving.recipe().operation()));
    named.removeAll(operations());

    assertThat(named).as("the names of no operation").isEmpty();
  }

  @Test
  void labelsAreDistinct() {
    assertThat(servings().map(Serving::label)).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @EnumSource
  void theReferenceGivesExactlyTheKnownAnswers(Book book) {
    Map<String, String> byReference =
        book.servings()
            .filter(Serving::isFrozen)
            .collect(toMap(Serving::label, one -> Serving.digest(one.byReference())));

    assertThat(book.knownAnswers())
        .as("%s, to which NewAnswers can add lines, and in which none may change", book.file())
        .containsExactlyInAnyOrderEntriesOf(byReference);
  }

  /** Or the kit would fail an engine for a dtype or a rank that it need not have. */
  @ParameterizedTest
  @EnumSource
  void recipesNameAllThatTheyNeed(Book book) {
    assertThat(book.servings())
        .allSatisfy(
            serving -> {
              Set<DType> dtypes = EnumSet.of(DType.FLOAT32, serving.dtype());
              dtypes.addAll(serving.recipe().alsoNeeds());
              try (Backend least = backendOf(Capabilities.of(dtypes, 4).withNarrowDTypes(dtypes))) {
                if (serving.fits(least)) {
                  assertThatCode(() -> serving.on(least))
                      .as(serving.label())
                      .doesNotThrowAnyException();
                }
              }
            });
  }

  private static Backend backendOf(Capabilities capabilities) {
    HeapEngine engine =
        new HeapEngine() {
          @Override
          public Capabilities capabilities() {
            return capabilities;
          }
        };
    return Backends.open(Harness.provider(() -> engine), BackendOptions.defaults());
  }

  /** Leaves out random draws, whose stream has known answers of its own. */
  private static Set<String> operations() {
    return Stream.of(Tensor.class, Backend.class)
        .flatMap(type -> Stream.of(type.getMethods()))
        .filter(method -> method.getDeclaringClass() != BackendSampling.class)
        .filter(method -> givesTensors(method.getGenericReturnType()))
        .map(Method::getName)
        .collect(toSet());
  }

  private static Stream<Serving> servings() {
    return Stream.of(Book.values()).flatMap(Book::servings);
  }

  private static Set<String> operationsWithRecipes(DType dtype) {
    return servings()
        .filter(serving -> serving.dtype() == dtype)
        .map(serving -> serving.recipe().operation())
        .collect(toSet());
  }

  private static boolean givesTensors(Type type) {
    if (type instanceof ParameterizedType generic) {
      return Stream.of(generic.getActualTypeArguments()).anyMatch(RecipesTest::givesTensors);
    } else if (type instanceof Class<?> array && array.isArray()) {
      return givesTensors(array.componentType());
    } else if (type instanceof Class<?> plain && plain.isRecord()) {
      return Stream.of(plain.getRecordComponents())
          .map(RecordComponent::getGenericType)
          .anyMatch(RecipesTest::givesTensors);
    }
    return SOURCES_OF_TENSORS.contains(type);
  }
}
