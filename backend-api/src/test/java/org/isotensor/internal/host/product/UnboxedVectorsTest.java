package org.isotensor.internal.host.product;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.ForkedJvm;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.Strides;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A small change to a vector loop can make the JIT box its vectors. The bits stay right, but the
 * loop takes three times as long.
 */
@Tag("slow")
class UnboxedVectorsTest {
  private static final int OUT = 448;
  private static final int IN = 1024;

  @Test
  void compiledNarrowProductsAllocateLittle(@TempDir Path directory) throws Exception {
    String options = "--add-modules=jdk.incubator.vector -Xbatch";

    List<String> lines = ForkedJvm.CURRENT.run(options, UnboxedVectorsTest.class, "", directory);

    assertThat(Double.parseDouble(lines.get(lines.size() - 1))).isLessThan(0.1);
  }

  /** Prints the bytes that are allocated for each weight. */
  public static void main(String[] args) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    List<DType> dtypes = List.of(DType.BFLOAT16, DType.FLOAT16, DType.INT8);
    long least = Long.MAX_VALUE;
    try (Workers workers = new Workers(1)) {
      List<Runnable> products = dtypes.stream().map(dtype -> product(workers, dtype)).toList();
      for (int round = 0; round < 200; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        products.forEach(Runnable::run);
        least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
      }
    }
    System.out.println((double) least / (dtypes.size() * OUT * IN));
  }

  private static Runnable product(Workers workers, DType dtype) {
    Elements weights = Elements.of(dtype, PrimitiveArrays.allocate(dtype, OUT * IN));
    Elements x = Elements.of(DType.FLOAT32, new float[IN]);
    Elements y = Elements.of(DType.FLOAT32, new float[OUT]);
    Strides row = Strides.rowMajor(Shape.of(1, IN));
    Strides transposed = Strides.rowMajor(Shape.of(OUT, IN)).swapped();
    return () -> Matmul.apply(workers, x, row, weights, transposed, y);
  }
}
