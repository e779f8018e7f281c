package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the script in an imitation checkout, with stand-ins for Maven and Java. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static final String WORKING_MAVEN =
      "#!/bin/sh\nmkdir -p cli/target/lib && touch cli/target/lib/cli-1.jar";

  @TempDir Path dir;
  private Path source;
  private Path javaHome;

  @BeforeEach
  void imitateCheckout() throws IOException {
    write("a checkout/bin/isotensor", Files.readString(Path.of("../bin/isotensor")));
    write("a checkout/bin/launch.sh", Files.readString(Path.of("../bin/launch.sh")));
    write("a checkout/cli/pom.xml", "");
    source = write("a checkout/backend-api/src/main/A.java", "");
    write("tools/mvn", WORKING_MAVEN);
    write(
        "jdk/bin/java",
        "#!/bin/sh\nprintf '%s\\n' \"$DJL_OFFLINE $OPT_OUT_TRACKING\" \"$(pwd -P)\" \"$@\"");
    javaHome = dir.resolve("jdk");
    Files.createSymbolicLink(dir.resolve("tools/link"), Path.of("../a checkout/bin/isotensor"));
  }

  @Test
  void buildsOnFirstUseAndAfterAChangeOnly() throws Exception {
    assertThat(launch().err()).contains("building");
    launch().exits(0);

    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));
    assertThat(launch().err()).contains("building");
  }

  @Test
  void keepsArgumentsAndDirectoryAndOptsOutOfTracking() throws Exception {
    assertThat(launch().out().lines())
        .startsWith("true true", dir.toRealPath().toString())
        .endsWith(
            dir.toRealPath() + "/a checkout/cli/target/lib/*",
            Main.class.getName(),
            "two words",
            "*");
  }

  @Test
  void aFailedBuildRunsNothingAndIsTriedAgain() throws Exception {
    write("tools/mvn", WORKING_MAVEN + "; echo '[ERROR] no luck'; exit 1");

    Run run = launch();

    assertThat(run.status()).isEqualTo(Main.ERROR);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("no luck", "the build failed");
    assertThat(launch().err()).contains("the build failed");
  }

  @Test
  void namesAWrongJavaHome() throws Exception {
    javaHome = dir.resolve("tools");

    launch().isRefusedWith("JAVA_HOME is " + javaHome);
  }

  private Run launch() throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(dir.resolve("tools/link").toString(), "two words", "*");
    builder.environment().clear();
    builder.environment().put("PATH", dir.resolve("tools") + ":" + System.getenv("PATH"));
    builder.environment().put("JAVA_HOME", javaHome.toString());
    return Run.process(builder.directory(dir.toFile()));
  }

  private Path write(String name, String text) throws IOException {
    Path file = dir.resolve(name);
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    return file;
  }
}
