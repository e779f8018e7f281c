package org.isotensor.internal.host.product;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.isotensor.ForkedJvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
  @TempDir Path directory;

  @Test
  void thePlainRoutesGiveTheBitsOfTheDefinition() {
    assertThat(RouteSweep.run("all")).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"64, wide, 3", "32, all, 4"})
  void soDoTheTilesAtEachWidthOfVectors(int bytes, String dtypes, int routes) throws Exception {
    assertThat(sweep(bytes, dtypes)).endsWith(RouteSweep.DONE + routes);
  }

  /** Narrow weights never use more than 32 bytes of a vector. */
  @Test
  @Tag("slow")
  void soDoNarrowWeightsOnTheVectorsOfArm() throws Exception {
    assertThat(sweep(16, "narrow")).endsWith(RouteSweep.DONE + 4);
  }

  private List<String> sweep(int bytes, String dtypes) throws Exception {
    String options = "--add-modules=jdk.incubator.vector -XX:MaxVectorSize=" + bytes;
    return ForkedJvm.CURRENT.run(options, RouteSweep.class, dtypes, directory);
  }
}
