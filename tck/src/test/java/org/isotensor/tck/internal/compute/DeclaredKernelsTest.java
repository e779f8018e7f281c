package org.isotensor.tck.internal.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BinaryOp;
import org.isotensor.tck.Harness;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Hooks;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.Subject;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The kit accepts a declared kernel that gets the right bits in a way of its own. */
class DeclaredKernelsTest {
  private final AtomicInteger calls = new AtomicInteger();

  /** Rounding a float64 quotient once more gives that of float32. */
  private final Subject subject =
      Subject.probe(
          Harness.provider(
              ArithmeticFaults.declared(
                  BinaryOp.DIV,
                  c -> {
                    calls.incrementAndGet();
                    return c.x().cast(FLOAT64).div(c.y().cast(FLOAT64)).cast(FLOAT32);
                  })),
          BackendOptions.defaults(),
          new Hooks() {});

  @Test
  void aRightKernelRunsAndGivesTheKnownAnswers() {
    assertPasses(
        Catalogue.select("21.3").stream()
            .filter(check -> check.title().startsWith("basic") && check.dtypes().contains(FLOAT32))
            .toList());
  }

  @Test
  @Tag("slow")
  void aRightKernelPassesTheWholeSection() {
    assertPasses(
        Catalogue.select("21").stream()
            .filter(check -> Samples.WIDE.containsAll(check.dtypes()))
            .toList());
  }

  private void assertPasses(List<Check> checks) {
    assertThat(checks).allSatisfy(check -> assertThat(subject.lacks(check)).isEmpty());
    checks.forEach(subject::run);
    assertThat(calls).hasPositiveValue();
  }
}
