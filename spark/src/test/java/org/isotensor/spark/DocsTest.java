package org.isotensor.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the program of docs/spark.md, in a class loader of its own as spark-submit would. */
class DocsTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```java\\R(.*?)^```");

  @Test
  void theProgramCompilesAndRuns(@TempDir Path folder) throws Exception {
    String page = Files.readString(Path.of("../docs/spark.md"));
    List<String> blocks = BLOCK.matcher(page).results().map(block -> block.group(1)).toList();
    assertThat(blocks).hasSize(1);
    Path source = Files.writeString(folder.resolve("FitSlope.java"), blocks.get(0));
    String[] arguments = {
      "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();

    Properties properties = (Properties) System.getProperties().clone();
    ClassLoader outer = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, outer)) {
      List.of(Contexts.local().getAll()).forEach(each -> System.setProperty(each._1(), each._2()));
      System.setProperty("isotensor.backend", "java");
      Thread.currentThread().setContextClassLoader(loader);
      loader.setDefaultAssertionStatus(true);
      loader
          .loadClass("FitSlope")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
    } finally {
      Thread.currentThread().setContextClassLoader(outer);
      System.setProperties(properties);
    }
  }
}
