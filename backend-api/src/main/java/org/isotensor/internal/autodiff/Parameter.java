package org.isotensor.internal.autodiff;

import org.isotensor.Variable;

/** What a tape needs of a variable, beyond what users see. */
public interface Parameter extends Variable {
  /** Refuses a closed variable, in the name of an operation. */
  void checkOpen(String op);

  /** Refuses a variable whose gradient this thread may not use, in the name of an operation. */
  void checkGradient(String op);

  /** Returns the bytes that the accumulated gradient takes. */
  long gradientBytes();
}
