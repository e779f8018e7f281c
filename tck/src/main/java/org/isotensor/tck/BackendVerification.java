package org.isotensor.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;
import org.isotensor.tck.CheckResult.Status;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Hooks;
import org.isotensor.tck.internal.Subject;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Checks an engine against the specification: extend this class and name your provider. Each check
 * is a test whose name starts with its rule. One that needs something the engine does not declare
 * is reported as aborted, with the reason; one that is declared and fails is a failure.
 *
 * <p>While you mend a fault, the system property {@code tck.rules} narrows the run to some rules or
 * sections, as in {@code -Dtck.rules=2.3,5}.
 *
 * @param <H> the engine's type of handle
 */
@Isolated("the checks watch standard output")
@Execution(ExecutionMode.SAME_THREAD)
public abstract class BackendVerification<H> {
  /** Creates the suite. No engine starts before its tests are listed. */
  protected BackendVerification() {}

  /** Returns the provider to check. Every check opens a new engine from it. */
  protected abstract BackendProvider provider();

  /** Returns the options to open engines with, for engine-specific settings. */
  protected BackendOptions options() {
    return BackendOptions.defaults();
  }

  /**
   * Reads one element through the library's own indexing, on the terms of {@link Engine#elementAt},
   * which is the default. Without it, the kit cannot see a layout fault that a round trip undoes.
   */
  protected @Nullable Number elementAt(Engine<H> engine, H handle, long[] index) {
    return engine.elementAt(handle, index);
  }

  /**
   * Counts the engine's allocations, on the terms of {@link Engine#liveAllocations}, which is the
   * default. Without it, the kit cannot see a leak inside the engine.
   */
  protected OptionalLong liveAllocations(Engine<H> engine) {
    return engine.liveAllocations();
  }

  /**
   * Returns a file that lists the checks which the engine is known to fail, in the form of {@link
   * Kit#withKnownFailures}. Such a check is reported as aborted while it fails, and as failed once
   * it stops. By default there is none.
   */
  protected Optional<Path> knownFailures() {
    return Optional.empty();
  }

  /** Lists the checks, and last a test that every applicable one has run. */
  @TestFactory
  public final List<DynamicTest> specification() {
    KnownFailures known = knownFailures().map(KnownFailures::read).orElse(KnownFailures.NONE);
    Subject subject = Subject.probe(provider(), options(), new OverriddenHooks());
    List<Check> all = Catalogue.all();
    List<Check> chosen = Catalogue.select(System.getProperty("tck.rules", ""));
    long applicable = all.stream().filter(check -> subject.lacks(check).isEmpty()).count();
    AtomicLong executed = new AtomicLong();
    List<DynamicTest> tests = new ArrayList<>();
    for (Check check : chosen) {
      tests.add(
          dynamicTest(check.toString(), () -> report(Attempt.of(subject, check), known, executed)));
    }
    tests.add(
        dynamicTest(
            "all %d applicable checks of %d have run".formatted(applicable, all.size()),
            () -> {
              assumeTrue(chosen.size() == all.size(), "tck.rules leaves checks out");
              assertEquals(applicable, executed.get(), "checks executed");
            }));
    return tests;
  }

  private static void report(Attempt attempt, KnownFailures known, AtomicLong executed) {
    if (attempt.result().status() != Status.NOT_APPLICABLE) {
      executed.incrementAndGet();
    }
    CheckResult result = known.judge(attempt.result());
    if (result.isKnownFailure()) {
      abort(result.message());
    } else if (result.status() == Status.NOT_APPLICABLE) {
      abort("not applicable: " + result.message());
    } else if (result.status() == Status.FAILED) {
      // Maven shows a dynamic test's number, but not the name that a list of known failures needs.
      throw new AssertionError(
          result.message() + "\ncheck: " + KnownFailures.nameOf(result), attempt.failure());
    }
  }

  @SuppressWarnings("unchecked") // The subclass vouches that H is its provider's type of handle.
  private final class OverriddenHooks implements Hooks {
    @Override
    public @Nullable Number elementAt(Engine<Object> engine, Object handle, long[] index) {
      return BackendVerification.this.elementAt((Engine<H>) engine, (H) handle, index);
    }

    @Override
    public OptionalLong liveAllocations(Engine<Object> engine) {
      return BackendVerification.this.liveAllocations((Engine<H>) engine);
    }
  }
}
