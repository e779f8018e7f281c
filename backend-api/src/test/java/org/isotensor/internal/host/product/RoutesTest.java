package org.isotensor.internal.host.product;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.isotensor.ForkedJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoutesTest {
  @Test
  void thePlainRoutesGiveTheBitsOfTheDefinition() {
    assertThat(RouteSweep.run()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"64", "32"})
  void soDoTheTilesAtEachWidthOfVectors(String bytes, @TempDir Path directory) throws Exception {
    String options = "--add-modules=jdk.incubator.vector -XX:MaxVectorSize=" + bytes;

    assertThat(ForkedJvm.CURRENT.run(options, RouteSweep.class, "", directory))
        .endsWith(RouteSweep.DONE + 3);
  }
}
