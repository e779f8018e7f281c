package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a backend and a scope, and fails it if anything outlives the scope. */
public abstract class CoreTestBase {
  protected final TestEngine engine = new TestEngine(false);
  protected final Backend k = engine.open(BackendOptions.defaults().withSeed(Seed.of(1)));
  private final List<Variable> variables = new ArrayList<>();
  private final Scope scope = k.scope();

  protected Tensor vector(double... values) {
    return k.tensor(values, Shape.of(values.length));
  }

  protected Variable variable(double... values) {
    variables.add(k.createVariable(values, Shape.of(values.length)));
    return variables.get(variables.size() - 1);
  }

  /** Opens a tape that watches these sources. */
  protected Tape watching(GradientSource... sources) {
    Tape tape = k.tape();
    Stream.of(sources).forEach(tape::watch);
    return tape;
  }

  protected static void assertValues(Tensor actual, double... expected) {
    assertThat(actual.toDoubleArray()).containsExactly(expected, within(1e-12));
  }

  @AfterEach
  final void nothingLeaks() {
    try (k) {
      scope.close();
      variables.forEach(Variable::close);
      assertThat(k.liveTensors()).isZero();
      assertThat(engine.live).hasValue(0);
    }
  }
}
