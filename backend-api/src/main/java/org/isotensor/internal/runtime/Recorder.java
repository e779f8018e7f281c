package org.isotensor.internal.runtime;

import org.isotensor.Tensor;
import org.isotensor.Variable;

/**
 * What a tape is to the operations: it hears of their results. The tensors are all {@link Value}s.
 */
public interface Recorder {
  /** Notes how results were made. The tensors are borrowed for the length of the call. */
  void record(Step step);

  /** Notes that a tensor is what a variable held. */
  void noteRead(Variable variable, Tensor value);

  /** Notes that a tensor is a gradient whose making this recorder did not see. */
  void noteGradient(Tensor gradient);
}
