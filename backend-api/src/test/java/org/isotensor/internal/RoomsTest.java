package org.isotensor.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the internal packages to the order that docs/architecture.md gives. */
class RoomsTest {
  private static final String ROOT = "org.isotensor.internal.";

  /** Each row may use only the rows above it. */
  private static final List<List<String>> ROOMS =
      List.of(
          List.of("shape", "discovery"),
          List.of("parallel", "memory"),
          List.of("host", "generator"),
          List.of("sampling"),
          List.of("runtime"),
          List.of("transfer"),
          List.of("autodiff"),
          List.of("trace"),
          List.of("ops"),
          List.of("replicas"),
          List.of("facade"));

  private static final int MOST_FILES_IN_A_CYCLE = 3;

  private static final JavaClasses INTERNAL =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.matches(Pattern.compile(".*/[^/]*test[^/]*/org/.*")))
          .importPackages("org.isotensor.internal");

  @Test
  void eachRoomUsesOnlyTheRowsAboveIt() {
    assertThat(INTERNAL.stream().map(type -> type.getName().split("\\.", -1)[3]).collect(toSet()))
        .containsExactlyInAnyOrderElementsOf(ROOMS.stream().flatMap(List::stream).toList());
    for (int row = 0; row < ROOMS.size(); row++) {
      for (String room : ROOMS.get(row)) {
        String[] forbidden =
            ROOMS.subList(row, ROOMS.size()).stream()
                .flatMap(List::stream)
                .filter(other -> !other.equals(room))
                .map(other -> ROOT + other + "..")
                .toArray(String[]::new);
        noClasses()
            .that()
            .resideInAPackage(ROOT + room + "..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(forbidden)
            .check(INTERNAL);
      }
    }
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(INTERNAL);
  }

  @Test
  void onlyAFewCloselyBoundFilesFormACycle() {
    Map<String, Set<String>> reaches = new HashMap<>();
    for (JavaClass type : INTERNAL) {
      Set<String> used = reaches.computeIfAbsent(fileOf(type), file -> new HashSet<>());
      type.getDirectDependenciesFromSelf().forEach(use -> used.add(fileOf(use.getTargetClass())));
    }
    reaches.forEach(
        (via, onward) ->
            reaches.values().stream()
                .filter(used -> used.contains(via))
                .forEach(used -> used.addAll(onward)));

    reaches.forEach(
        (file, used) ->
            assertThat(
                    used.stream()
                        .filter(other -> reaches.getOrDefault(other, Set.of()).contains(file)))
                .as("the cycle through %s", file)
                .hasSizeLessThanOrEqualTo(MOST_FILES_IN_A_CYCLE));
  }

  private static String fileOf(JavaClass type) {
    return type.getBaseComponentType().getName().replaceFirst("\\$.*", "");
  }
}
