package org.isotensor.internal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.isotensor.ForkedJvm;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The host kernels give the same bits on any threads, vectors, compiler and JDK. */
class SameBitsTest {
  private static final String VECTORS = "--add-modules=jdk.incubator.vector -Dvectors=true";

  /** Hot loops are then certain to be compiled by C2 before the repeats end. */
  private static final String EAGER = "-Xbatch -XX:Tier4BackEdgeThreshold=15000";

  private static final List<String> EXPECTED = KernelDigests.all(1, /* inHeap= */ true);

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "1, -XX:TieredStopAtLevel=1",
    "2, " + EAGER,
    "2, " + EAGER + " " + VECTORS,
    "2, " + EAGER + " " + VECTORS + " -XX:UseAVX=2",
    "2, " + EAGER + " " + VECTORS + " -XX:MaxVectorSize=16"
  })
  void onThisJdk(String repeats, String options) throws Exception {
    assertSameBits(ForkedJvm.CURRENT, repeats, options);
  }

  @ParameterizedTest
  @CsvSource({"2, " + EAGER, "2, " + EAGER + " " + VECTORS})
  void onJdk25(String repeats, String options) throws Exception {
    Optional<ForkedJvm> jvm = ForkedJvm.find(25);
    assumeTrue(jvm.isPresent(), "no JDK 25 is installed next to this one");
    assertSameBits(jvm.orElseThrow(), repeats, options);
  }

  private void assertSameBits(ForkedJvm jvm, String repeats, String options) throws Exception {
    List<String> output = jvm.run(options, KernelDigests.class, repeats, directory);

    assertThat(output.stream().filter(line -> line.startsWith(KernelDigests.PREFIX)))
        .as(() -> output.stream().filter(line -> !EXPECTED.contains(line)).toList().toString())
        .containsExactlyInAnyOrderElementsOf(EXPECTED);
  }
}
