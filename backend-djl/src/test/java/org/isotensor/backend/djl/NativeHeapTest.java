package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class NativeHeapTest {
  /** Above 32 MiB, glibc gives each block back at once. */
  private static final int TENSOR_MEBIBYTES = 24;

  @Test
  void freedTensorsDoNotPileUp() throws Exception {
    Scanner growth = new Scanner(FreshJvm.run(TwoTensorsAtATime.class));

    assertThat(growth.nextLong()).as("MiB while open").isLessThan(6 * TENSOR_MEBIBYTES);
    assertThat(growth.nextLong()).as("MiB once closed").isLessThan(TENSOR_MEBIBYTES);
  }

  /** Prints how far resident memory has grown before and after the backend closes. */
  static final class TwoTensorsAtATime {
    public static void main(String[] args) throws IOException {
      long start;
      try (Backend k = Backends.open("djl", BackendOptions.defaults().withThreads(1))) {
        k.constant(0, Shape.of(1)).neg();
        start = residentMebibytes();
        for (int round = 0; round < 60; round++) {
          try (Tensor x = k.constant(round, Shape.of(TENSOR_MEBIBYTES << 18))) {
            x.neg().close();
          }
        }
        System.out.println(residentMebibytes() - start);
      }
      System.out.println(residentMebibytes() - start);
    }

    private static long residentMebibytes() throws IOException {
      String status = Files.readString(Path.of("/proc/self/status"));
      return new Scanner(status.substring(status.indexOf("VmRSS:"))).skip("\\D*").nextLong() >> 10;
    }
  }
}
