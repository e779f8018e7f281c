package org.isotensor.tck.internal.compute;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.stream.Stream;
import org.isotensor.BackendOptions;
import org.isotensor.tck.HeapProvider;
import org.isotensor.tck.internal.Hooks;
import org.isotensor.tck.internal.Subject;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Runs the large cases in the narrow dtypes, for which the kit itself has no time. */
@Tag("slow")
class NarrowSweepTest {
  @TestFactory
  Stream<DynamicTest> largeCases() {
    Subject subject = Subject.probe(new HeapProvider(), BackendOptions.defaults(), new Hooks() {});
    return new NarrowChecks(ComputeChecks.families())
        .leftOut()
        .map(check -> dynamicTest(check.toString(), () -> subject.run(check)));
  }
}
