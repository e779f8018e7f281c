package org.isotensor.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.ForkedJvm;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.random.Replacement;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kit freezes the bits in this JVM, and this test holds other compilers to them. */
@Tag("slow")
class SameBitsTest {
  private static final Shape SHAPE = Shape.of(4500, 2);
  private static final Seed SEED = Seed.of(42);

  /** With -Xbatch, hot loops are certain to be compiled before the repeats end. */
  @ParameterizedTest
  @CsvSource({
    "1, -Xint",
    "8, -Xbatch -XX:UseAVX=0",
    "8, -Xbatch",
    "8, -Xbatch --add-modules=jdk.incubator.vector"
  })
  void inOtherJvms(String repeats, String options, @TempDir Path dir) throws Exception {
    assertThat(ForkedJvm.CURRENT.run(options, SameBitsTest.class, repeats, dir))
        .endsWith(List.of(hash()).toString());
  }

  /** Takes a number of repeats, and prints the distinct hashes. */
  public static void main(String[] args) {
    System.out.println(
        IntStream.range(0, Integer.parseInt(args[0])).mapToObj(i -> hash()).distinct().toList());
  }

  private static long hash() {
    long hash = 0;
    try (Backend k = TestEngine.openPlain();
        Scope unused = k.scope()) {
      for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
        Tensor sizes = k.tensor(new int[] {3, 5000}, Shape.of(2)).cast(dtype);
        Tensor shares = k.tensor(new float[] {0.01f, 0.4f}, Shape.of(2)).cast(dtype);
        for (Family family : Family.values()) {
          List<Tensor> parameters =
              switch (family) {
                case POISSON -> List.of(sizes);
                case BINOMIAL, BETA -> List.of(sizes, shares);
                case UNIFORM -> List.of(shares, sizes);
                default -> Collections.nCopies(family.parameters().size(), shares);
              };
          hash = mixed(hash, k.random(family, parameters, SHAPE, dtype, SEED));
        }
      }
      for (Distribution wide : List.of(Distribution.poisson(1e6), Distribution.geometric(1e-3))) {
        hash = mixed(hash, k.random(wide, SHAPE, DType.FLOAT32, SEED));
      }
      Tensor rows = k.randomUniform(Shape.of(3, 3000), 0, 9, SEED);
      hash = mixed(hash, k.categorical(rows, 100, SEED).cast(DType.INT32));
      return mixed(hash, k.choice(rows, 100, Replacement.WITHOUT, SEED).cast(DType.INT32));
    }
  }

  private static long mixed(long before, Tensor values) {
    long hash = before;
    for (double value : values.toDoubleArray()) {
      hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L + Double.doubleToRawLongBits(value);
    }
    return hash;
  }
}
