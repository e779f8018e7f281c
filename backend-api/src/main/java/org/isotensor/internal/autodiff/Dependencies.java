package org.isotensor.internal.autodiff;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.internal.runtime.Recorder;
import org.isotensor.internal.runtime.Step;
import org.isotensor.internal.runtime.Value;

/**
 * Finds the tensors that a computation uses and has not made itself. It keeps none of them open.
 */
final class Dependencies implements Recorder {
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Tensor> outside = new ArrayList<>();

  @Override
  public void record(Step step) {
    for (Tensor input : step.inputs()) {
      if (seen.add(Value.of(input).identity())) {
        outside.add(input);
      }
    }
    step.outputs().forEach(this::noteMade);
  }

  @Override
  public void noteRead(Variable variable, Tensor value) {
    noteMade(value);
  }

  @Override
  public void noteGradient(Tensor gradient) {}

  /** Returns them in the order of their first use. Constants made on the way are among them. */
  List<Tensor> outside() {
    return outside;
  }

  private void noteMade(Tensor tensor) {
    seen.add(Value.of(tensor).identity());
  }
}
