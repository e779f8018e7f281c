package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          frobnicate                            | frobnicate
          compare --sed 1                       | --sed
          compare --seed forty                  | --seed is "forty"
          compare --seed 99999999999999999999   | 64-bit
          compare --shape 2,,3                  | --shape is "2,,3"
          compare --shape 2,-3                  | -3
          compare --shape 65536,65536           | 4294967296 elements
          compare --shape 1,1,1,1,1,1,1,1,1     | rank
          compare --backends mxnet              | found java, djl, nd4j, tensorflow
          backends --classpath absent.jar       | absent.jar: no such file
          tck --rules 99                        | 99
          tck --report pom.xml                  | pom.xml
          inspect                               | FILE
          inspect absent.onnx                   | absent.onnx
          inspect src                           | directory
          """)
  void badInputGivesOneLine(String arguments, String cause) {
    Run.tool((Object[]) arguments.split(" ")).isRefusedWith(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"compare", "tck"})
  void anEngineThatIsNotFoundOnTheClassPathMayLackItsServiceFile(
      String command, @TempDir Path dir) {
    Run.tool(command, "--backends", "mine", "--classpath", dir)
        .isRefusedWith("no engine \"mine\"", "META-INF/services/org.isotensor.spi.BackendProvider");
    assertThat(Run.tool(command, "--backends", "mine").err())
        .contains("no engine")
        .doesNotContain("META-INF");
  }

  @Test
  void noArgumentsGiveTheHelp() {
    assertThat(Run.tool().exits(Main.OK)).contains("backends", "compare", "tck", "inspect");
  }

  @Test
  void backendsSaysWhichEnginesLoadAndWhyNot(@TempDir Path dir) throws IOException {
    Path extra = FaultyProviders.offer(FaultyProviders.Unloadable.class, dir);

    assertThat(Run.tool("backends", "--classpath", extra).exits(Main.OK))
        .containsPattern(
            "java +.+ +ready: float32 float64 int32 int64 bool float16 bfloat16 int8 uint8")
        .containsPattern("nd4j +.*1\\.0\\.0-M2\\.1.* +ready")
        .containsPattern("tensorflow +.*\\d.* +ready")
        .containsPattern("djl +.*\\d.* +ready")
        .containsPattern("extra +unknown +cannot load: .*libextra is missing: add extra-native");
  }
}
