package org.isotensor.tck.internal.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.BackendOptions;
import org.isotensor.spi.Kernels;
import org.isotensor.tck.Harness;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Feature;
import org.isotensor.tck.internal.Hooks;
import org.isotensor.tck.internal.Subject;
import org.isotensor.tck.internal.Violation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/**
 * Holds the kit to reaching each method of {@link Kernels} in each situation, and to noticing a
 * wrong result there. A new kernel fails here until it has a row in {@link KernelTable}. {@code
 * -Dtck.kernels=conv.*} tests only the kernels whose names match.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CoverageTest {
  private static final String CHOSEN = System.getProperty("tck.kernels", ".*");

  private static final List<Method> KERNELS =
      Stream.of(Kernels.class.getMethods())
          .filter(method -> Spy.isKernel(method) && method.getName().matches(CHOSEN))
          .sorted(Comparator.comparing(Method::getName))
          .toList();

  /** The calls that a check made of the kernel that it is named after. */
  private record Run(Check check, String kernel, List<Call> calls) {
    boolean meets(Demand demand) {
      return demand.kind().belongsTo(check.rule())
          && IntStream.range(0, calls.size())
              .anyMatch(i -> demand.test().test(calls.get(i), calls.subList(0, i)));
    }
  }

  private final List<Run> runs = new ArrayList<>();
  private final Map<String, List<Call>> seen = new TreeMap<>();

  @BeforeAll
  void recordTheKit() {
    for (Check check : CoverageChecks.all()) {
      Run run = new Run(check, check.title().split(" ", 2)[0], new ArrayList<>());
      // Of the other kernels only the results' dtypes matter, which this quick check shows.
      boolean isNeeded = run.kernel().matches(CHOSEN) || check.rule().equals("6.3");
      if (isNeeded && !check.features().contains(Feature.HUGE_TENSORS)) {
        runOnSpy(
            check,
            call -> {
              if (call.kernel.equals(run.kernel())) {
                run.calls().add(call);
                seen.computeIfAbsent(call.kernel, unused -> new ArrayList<>()).add(call);
              }
              return false;
            });
        runs.add(run);
      }
    }
  }

  @Test
  void theRecordedChecksArePartOfTheKit() {
    assertThat(Catalogue.all().stream().map(Check::toString))
        .containsAll(runs.stream().map(run -> run.check().toString()).toList());
  }

  @TestFactory
  Stream<DynamicTest> eachKernelMeetsEachSituation() {
    return forEachKernel(
        kernel ->
            assertThat(demands(kernel))
                .filteredOn(demand -> firstToMeet(kernel, demand).isEmpty())
                .as("situations that %s never meets", kernel.getName())
                .isEmpty());
  }

  /** Each kind has many situations, and each kernel goes wrong in another of them. */
  @TestFactory
  Stream<DynamicTest> aKernelThatIsWrongInOneSituationIsCaught() {
    return forEachKernel(
        kernel -> {
          List<Demand> demands = demands(kernel);
          for (Demand.Kind kind : Demand.Kind.values()) {
            List<Demand> ofKind = demands.stream().filter(d -> d.kind() == kind).toList();
            if (!ofKind.isEmpty()) {
              int chosen = Math.floorMod(kernel.getName().hashCode(), ofKind.size());
              assertCaught(kernel, ofKind.get(chosen));
            }
          }
        });
  }

  private void assertCaught(Method kernel, Demand demand) {
    Check check =
        firstToMeet(kernel, demand).orElseThrow(() -> new AssertionError("never meets " + demand));
    List<Call> earlier = new ArrayList<>();
    Predicate<Call> isWrong =
        call -> {
          if (!call.kernel.equals(kernel.getName())) {
            return false;
          }
          boolean met = demand.test().test(call, earlier);
          earlier.add(call);
          return met;
        };

    assertThatThrownBy(() -> runOnSpy(check, isWrong), "%s, wrong for %s", check, demand)
        .isInstanceOf(Violation.class)
        .hasMessageStartingWith("rule " + check.rule() + ": ")
        .hasMessageContaining("expected");
  }

  private List<Demand> demands(Method kernel) {
    assertThat(seen.keySet()).as("kernels that the table reaches").contains(kernel.getName());
    return Demand.of(kernel, seen);
  }

  private Optional<Check> firstToMeet(Method kernel, Demand demand) {
    return runs.stream()
        .filter(run -> run.kernel().equals(kernel.getName()) && run.meets(demand))
        .map(Run::check)
        .findFirst();
  }

  private static Stream<DynamicTest> forEachKernel(Consumer<Method> test) {
    return KERNELS.stream().map(kernel -> dynamicTest(kernel.getName(), () -> test.accept(kernel)));
  }

  private static void runOnSpy(Check check, Predicate<Call> spoils) {
    BackendOptions options = BackendOptions.defaults().withThreads(1);
    Subject.probe(Harness.provider(() -> Spy.engine(spoils)), options, new Hooks() {}).run(check);
  }
}
