package org.isotensor.tck;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.CheckResult.Status;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.compute.ActivationFaults;
import org.isotensor.tck.internal.compute.ArithmeticFaults;
import org.isotensor.tck.internal.compute.ArrangementFaults;
import org.isotensor.tck.internal.compute.AttentionFaults;
import org.isotensor.tck.internal.compute.ContractionFaults;
import org.isotensor.tck.internal.compute.ConvolutionFaults;
import org.isotensor.tck.internal.compute.ElementaryFaults;
import org.isotensor.tck.internal.compute.ElementwiseFaults;
import org.isotensor.tck.internal.compute.InvarianceFaults;
import org.isotensor.tck.internal.compute.KernelFaults;
import org.isotensor.tck.internal.compute.NarrowFaults;
import org.isotensor.tck.internal.compute.NormalizationFaults;
import org.isotensor.tck.internal.compute.OwnershipFaults;
import org.isotensor.tck.internal.compute.PoolingFaults;
import org.isotensor.tck.internal.compute.SamplingFaults;
import org.isotensor.tck.internal.compute.StatisticsFaults;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Shows that the checks of each rule can fail. {@link SpecificationTest} requires every rule to be
 * here. {@code -Dtck.rules=7.3,9} runs the faults of some rules or sections only.
 */
class FaultyEnginesTest {
  /** The rules that no engine can break, and why. */
  static final Map<String, String> CORE_ONLY =
      Map.ofEntries(
          entry("2.12", "these are methods of Shape, which has no engine"),
          entry("5.5", "core knows that a tensor is closed, and does not call the engine"),
          entry("6.1", "core refuses by the dtypes that it holds, before it calls the engine"),
          entry("6.2", "core refuses by the capabilities, whose truth is rule 1.3"),
          entry("13.1", "core refuses by the shapes that it holds, before it calls the engine"),
          entry("15.2", "core refuses by what the tape recorded, before it calls the engine"),
          entry("15.4", "core decides what a tape records, and the engine never learns of it"),
          entry("17.7", "rope has no kernel in the SPI, so it always runs in the host"),
          entry("18.1", "core refuses by the shapes that it holds, before it calls the engine"),
          entry("20.7", "core refuses while it traces, before it calls the engine"));

  static Stream<Fault> faults() {
    return Stream.of(
            MemoryFaults.all(),
            RandomFaults.all(),
            LifetimeFaults.all(),
            OwnershipFaults.all(),
            ElementwiseFaults.all(),
            KernelFaults.all(),
            ActivationFaults.all(),
            NormalizationFaults.all(),
            AttentionFaults.all(),
            ConvolutionFaults.all(),
            PoolingFaults.all(),
            ElementaryFaults.all(),
            StatisticsFaults.all(),
            ArrangementFaults.all(),
            ContractionFaults.all(),
            SamplingFaults.all(),
            InvarianceFaults.all(),
            ArithmeticFaults.all(),
            NarrowFaults.all())
        .flatMap(List::stream);
  }

  static Stream<Fault> chosen() {
    List<String> rules =
        Catalogue.select(System.getProperty("tck.rules", "")).stream().map(Check::rule).toList();
    return faults().filter(fault -> rules.contains(fault.rule()));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("chosen")
  void isCaught(Fault fault) {
    assertThat(fault.wording()).as("the wording of %s", fault).isNotEmpty();
    Harness.assertCaught(fault.rule(), fault.provider(), fault.wording().toArray(String[]::new));
  }

  @Test
  void aKernelWithTheRightFormulaIsNotCaught() {
    BackendProvider right =
        Harness.provider(WrongKernel.kernel("sum", DType.FLOAT32, c -> c.x().sum(1)));

    assertThat(Kit.of(right, BackendOptions.defaults()).run("9.1"))
        .extracting(CheckResult::status)
        .containsOnly(Status.PASSED);
  }
}
