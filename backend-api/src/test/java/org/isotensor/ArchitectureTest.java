package org.isotensor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.EnumSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.isotensor.random.Distribution;
import org.isotensor.replicas.Replicas;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.UnaryOp;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses API =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.matches(Pattern.compile(".*/[^/]*test[^/]*/org/.*")))
          .importPackages("org.isotensor");

  @Test
  void onlyTheTwoFactoriesReferToTheInternalTree() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal..")
        .and()
        .doNotBelongToAnyOf(Backends.class, Replicas.class)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.isotensor.internal..")
        .check(API);
  }

  @Test
  void initializersAndTheStoreSitOnTopOfTheUserApi() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..init..", "..variables..", "..replicas..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.isotensor.init..", "org.isotensor.variables..")
        .check(API);
    noClasses()
        .that()
        .resideInAnyPackage("..init..", "..variables..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.isotensor.spi..")
        .check(API);
  }

  @Test
  void nothingOutsideTheJdkIsNeeded() {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "org.isotensor..",
            "java..",
            "jdk.incubator.vector..",
            "com.sun.management..",
            "org.jspecify..")
        .check(API);
  }

  @Test
  void nothingPrintsOrTouchesTheNetwork() {
    noClasses()
        .should()
        .accessField(System.class, "out")
        .orShould()
        .dependOnClassesThat()
        .resideInAPackage("java.net..")
        .check(API);
  }

  /** The other methods of Math may round differently from one JVM, or one compiler, to the next. */
  @Test
  void onlyTheExactMethodsOfMathAreUsed() {
    String exact =
        "abs|min|max|signum|copySign|floor|ceil|rint|round|sqrt|fma|scalb|getExponent|ulp"
            + "|next.*|floorDiv|floorMod|multiplyHigh|.*Exact";
    noClasses()
        .should()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "the target is an inexact method of Math",
                access ->
                    access.getTargetOwner().isEquivalentTo(Math.class)
                        && !access.getName().matches(exact)))
        .check(API);
  }

  @Test
  void anEngineHasSixRequiredMethods() {
    assertThat(
            Stream.of(Engine.class.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(Method::getName))
        .containsExactlyInAnyOrder("capabilities", "allocate", "write", "read", "release", "close");
  }

  /** Implementers switch over these, so a new function has to be an ElementFunction. */
  @Test
  void theSpiEnumsStayClosed() {
    assertThat(UnaryOp.values()).hasSize(26);
    assertThat(BinaryOp.values()).hasSize(11);
    assertThat(Comparison.values()).hasSize(6);
    assertThat(Extreme.values()).hasSize(2);
  }

  /**
   * An engine that was written for version 1 of the SPI has not heard of anything else. Whoever
   * adds to these must first keep the addition from every engine that has not opted in to it.
   */
  @Test
  void version1ProvidersMeetNothingNew() {
    assertThat(Capabilities.of(EnumSet.allOf(DType.class), Shape.MAX_RANK).dtypes())
        .extracting(DType::name)
        .containsExactly("FLOAT32", "FLOAT64", "INT32", "INT64", "BOOL");
    // FamilyDrawTest shows that no engine is offered a Parametric.
    assertThat(Distribution.class.getDeclaredClasses())
        .extracting(Class::getSimpleName)
        .containsExactlyInAnyOrder(
            "Uniform", "Normal", "TruncatedNormal", "Bernoulli", "Integers", "Parametric");
    assertThat(Stream.of(Window.class.getDeclaredFields()).map(Field::getName))
        .containsExactlyInAnyOrder(
            "height",
            "width",
            "strideY",
            "strideX",
            "paddingY",
            "paddingX",
            "dilationY",
            "dilationX");
  }
}
