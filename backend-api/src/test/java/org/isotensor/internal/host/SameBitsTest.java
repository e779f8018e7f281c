package org.isotensor.internal.host;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.isotensor.ForkedJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The host kernels give the same bits on any threads, vectors, compiler and JDK. */
class SameBitsTest {
  private static final String VECTORS = "--add-modules=jdk.incubator.vector -Dvectors=true";

  /** Hot loops are then certain to be compiled by C2 before the repeats end. */
  private static final String EAGER = "-Xbatch -XX:Tier4BackEdgeThreshold=15000 -XX:+UseSerialGC";

  private record Fork(ForkedJvm jvm, String repeats, String options) {}

  @Test
  void inOtherJvms(@TempDir Path directory) throws Exception {
    List<Fork> forks = new ArrayList<>();
    for (String options :
        List.of(VECTORS, VECTORS + " -XX:UseAVX=2", VECTORS + " -XX:MaxVectorSize=16")) {
      forks.add(new Fork(ForkedJvm.CURRENT, "2", EAGER + " " + options));
    }
    for (ForkedJvm jvm : ForkedJvm.find(25).stream().toList()) {
      forks.add(new Fork(jvm, "2", EAGER + " " + VECTORS));
      forks.add(new Fork(jvm, "2", EAGER));
    }
    forks.add(new Fork(ForkedJvm.CURRENT, "2", EAGER));
    forks.add(new Fork(ForkedJvm.CURRENT, "1", "-XX:TieredStopAtLevel=1"));

    // Each JVM mostly waits for its compiler, and so uses one core.
    ExecutorService launcher = Executors.newFixedThreadPool(2);
    try {
      Map<Fork, Future<List<String>>> outputs = new LinkedHashMap<>();
      for (Fork fork : forks) {
        Path own = Files.createTempDirectory(directory, "jvm");
        outputs.put(
            fork,
            launcher.submit(
                () -> fork.jvm.run(fork.options, KernelDigests.class, fork.repeats, own)));
      }
      List<String> expected = KernelDigests.all(1, /* inHeap= */ true);
      for (Fork fork : forks) {
        List<String> output = outputs.get(fork).get();

        assertThat(output.stream().filter(line -> line.startsWith(KernelDigests.PREFIX)))
            .as("%s printed %s", fork, output.stream().filter(not(expected::contains)).toList())
            .containsExactlyInAnyOrderElementsOf(expected);
      }
    } finally {
      launcher.shutdownNow();
    }
  }
}
