package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DJL starts once in a JVM, so each order of events gets a JVM of its own. */
class GuestTest {
  @TempDir private Path dir;

  @Test
  void anApplicationSeesTheSameDjlWhicheverStartsFirst() throws Exception {
    Path services = Files.createDirectories(dir.resolve("META-INF/services"));
    Files.writeString(
        services.resolve("ai.djl.engine.EngineProvider"), Application.OwnEngine.class.getName());

    run("djl-first");
    run("isotensor-first");

    List<String> alone = Files.readAllLines(dir.resolve("alone"));
    assertThat(alone).contains("threads 3", "threads of a new thread 3", "default engine Own");
    assertThat(Files.readAllLines(dir.resolve("djl-first"))).containsExactlyElementsOf(alone);
    assertThat(Files.readAllLines(dir.resolve("isotensor-first"))).containsExactlyElementsOf(alone);
  }

  @Test
  void startsSilentlyOnAThreadWhoseContextLoaderSeesNoJar() throws Exception {
    assertThat(run("blind")).isEqualTo("54.0");
  }

  private String run(String order) throws Exception {
    return FreshJvm.run(Application.class, order, dir.toString());
  }
}
