package org.isotensor.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs every Java block of the README and the docs; see docs/building.md. */
class DocsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java *\\R(.*?)^ *```");
  private static final Pattern TOP_LEVEL_TYPE =
      Pattern.compile("(?m)^(public )?((final|abstract) )?(class|interface|enum|record) (\\w+)");
  private static final Pattern WHOLE_FILE = Pattern.compile("(?m)^(import|package|public) ");
  private static final String IMPORTS =
      Stream.of(
              "java.util.*",
              "java.util.concurrent.*",
              "java.util.function.*",
              "java.nio.*",
              "java.nio.file.*",
              "ai.djl.ndarray.NDArray",
              "ai.djl.ndarray.NDManager",
              "org.nd4j.linalg.api.ndarray.INDArray",
              "org.nd4j.linalg.factory.Nd4j",
              "org.tensorflow.types.*")
          .map(name -> "import " + name + ";")
          .collect(joining());

  @TempDir Path classes;
  @TempDir Path dir;

  static List<Named<String>> blocks() throws IOException {
    List<Named<String>> blocks = new ArrayList<>();
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      // The module spark runs its own page, which needs Spark on the class path.
      Stream<Path> pages =
          docs.filter(page -> page.toString().endsWith(".md") && !page.endsWith("spark.md"))
              .sorted();
      for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), pages).toList()) {
        String text = Files.readString(page);
        for (Matcher block = BLOCK.matcher(text); block.find(); ) {
          long line = text.substring(0, block.start()).lines().count() + 1;
          blocks.add(Named.of(ROOT.relativize(page) + ":" + line, block.group(1)));
        }
      }
    }
    return blocks;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("blocks")
  void compilesAndRuns(String block) throws Throwable {
    Properties properties = (Properties) System.getProperties().clone();
    System.setProperty("isotensor.backend", "java");
    try (Backend k = Backends.open();
        URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      loader.setDefaultAssertionStatus(true);
      if (WHOLE_FILE.matcher(block).find()) {
        runClasses(block, loader);
      } else {
        runStatements(block, loader, k);
      }
    } catch (InvocationTargetException e) {
      throw e.getCause();
    } finally {
      System.setProperties(properties);
    }
  }

  @Test
  void findsPagesInSubfolders() throws IOException {
    assertThat(blocks()).anyMatch(block -> block.getName().contains("engines"));
  }

  @Test
  void aWrongBlockFails() {
    assertThatThrownBy(() -> compilesAndRuns("k.noSuchMethod();"))
        .hasMessageContaining("noSuchMethod");
    assertThatThrownBy(() -> compilesAndRuns("k.constant(1, Shape.of(-1));"))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> compilesAndRuns("assert k.maxRank() == 0 : k.name();"))
        .isInstanceOf(AssertionError.class)
        .hasMessage("java");
  }

  /** A block may declare its own {@code k} or {@code dir}, which then hides the field. */
  private void runStatements(String block, ClassLoader loader, Backend k) throws Exception {
    Javac.compile(
        classes,
        "Block",
        IMPORTS
            + ourImports()
            + "public record Block(Backend k, Path dir) { public void run() throws Exception {"
            + block
            + "}}");
    Class<?> type = loader.loadClass("Block");
    type.getMethod("run")
        .invoke(type.getConstructor(Backend.class, Path.class).newInstance(k, dir));
  }

  private void runClasses(String block, ClassLoader loader) throws Exception {
    List<String> names =
        TOP_LEVEL_TYPE.matcher(block).results().map(type -> type.group(5)).toList();
    assertThat(names).as("top-level types").isNotEmpty();
    // Without "public" and the package, any number of classes can share a file of any name.
    Javac.compile(classes, names.get(0), block.replaceAll("(?m)^(public |package .*;)", ""));
    for (String name : names) {
      for (Method method : Class.forName(name, true, loader).getDeclaredMethods()) {
        if (method.getName().equals("main")) {
          method.setAccessible(true);
          method.invoke(null, (Object) new String[0]);
        }
      }
    }
  }

  /** Imports every public package of the published modules. */
  private static String ourImports() throws IOException {
    StringBuilder imports = new StringBuilder();
    List<String> adapters = Engines.each().stream().map(engine -> "backend-" + engine).toList();
    for (String module :
        Stream.concat(Stream.of("backend-api", "tck", "weights"), adapters.stream()).toList()) {
      Path sources = ROOT.resolve(module).resolve("src/main/java");
      try (Stream<Path> files = Files.walk(sources)) {
        files
            .filter(file -> file.endsWith("package-info.java"))
            .map(file -> sources.relativize(file.getParent()).toString().replaceAll("[/\\\\]", "."))
            .filter(name -> !name.contains(".internal"))
            .forEach(name -> imports.append("import ").append(name).append(".*;"));
      }
    }
    return imports.toString();
  }
}
