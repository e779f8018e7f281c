package org.isotensor.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every jar offers all that it offered in the release. */
class ApiTest {
  private static final String GROUP = "org.isotensor.";

  /** Returns the jars of the release, by names such as {@code org.isotensor.weights}. */
  static List<String> artifacts() throws Exception {
    return Build.release().jars().stream()
        .map(ApiTest::artifact)
        .filter(name -> name.startsWith(GROUP) || name.matches("cli|spark"))
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("artifacts")
  void keepsItsTypesAndMembers(String artifact) throws Exception {
    Build release = Build.release();
    Build today = Build.today();
    List<String> breaks =
        ApiBreaks.between(
            jar(release, artifact), release.jars(), jar(today, artifact), today.jars());
    assertThat(breaks)
        .withFailMessage(
            "%s breaks code written against the release:%n  %s",
            artifact, String.join("\n  ", breaks))
        .isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("artifacts")
  void keepsItsModule(String artifact) throws Exception {
    ModuleDescriptor release = module(jar(Build.release(), artifact));
    ModuleDescriptor today = module(jar(Build.today(), artifact));
    assertThat(today.name()).isEqualTo(release.name());
    assertThat(exported(today)).as("exports").containsAll(exported(release));
    assertThat(passedOn(today)).as("requires transitive").containsAll(passedOn(release));
    assertThat(today.provides()).as("provides").containsAll(release.provides());
  }

  private static List<String> exported(ModuleDescriptor module) {
    return module.isAutomatic()
        ? module.packages().stream().filter(name -> !name.contains(".internal")).toList()
        : module.exports().stream().filter(e -> !e.isQualified()).map(e -> e.source()).toList();
  }

  private static List<String> passedOn(ModuleDescriptor module) {
    return module.requires().stream()
        .filter(r -> r.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
        .map(r -> r.name())
        .toList();
  }

  private static ModuleDescriptor module(Path jar) {
    return ModuleFinder.of(jar).findAll().iterator().next().descriptor();
  }

  private static Path jar(Build build, String artifact) throws IOException {
    List<Path> jars = build.jars().stream().filter(jar -> artifact(jar).equals(artifact)).toList();
    assertThat(jars).as("the jars of %s in %s", artifact, build.tree()).hasSize(1);
    return jars.get(0);
  }

  private static String artifact(Path jar) {
    return jar.getFileName().toString().replaceFirst("-\\d.*", "");
  }
}
