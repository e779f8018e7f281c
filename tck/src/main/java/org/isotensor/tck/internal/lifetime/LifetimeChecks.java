package org.isotensor.tck.internal.lifetime;

import static org.isotensor.tck.internal.Samples.MATRIX;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Samples;

/** Sections 4 and 5: variables, lifetimes, limits, errors and threads. */
public final class LifetimeChecks {
  /** The contents of {@link #sample}. */
  static final Elements VALUES = Samples.counting(DType.FLOAT32, MATRIX);

  private LifetimeChecks() {}

  public static List<Check> all() {
    return Stream.of(
            VariableChecks.all(),
            ReleaseChecks.all(),
            ScopeChecks.all(),
            RefusalChecks.all(),
            ThreadChecks.all())
        .flatMap(List::stream)
        .toList();
  }

  /** Returns a new matrix of {@link #VALUES}. */
  static Tensor sample(Backend k) {
    return VALUES.upload(k, MATRIX);
  }

  static void requireOpen(Expect expect, Tensor sample) {
    expect.succeeds(() -> expect.tensor(VALUES, MATRIX, sample));
  }

  static void requireClosed(Expect expect, Tensor tensor) {
    expect.refused(IllegalStateException.class, tensor::toFloatArray, "closed");
  }
}
