package org.isotensor.variables;

/** What {@link VariableScope#getVariable} does about a path that is, or is not, taken. */
public enum Reuse {
  /** Creates the variable; a path that is taken is an error. The default. */
  CREATE_ONLY,
  /** Returns the existing variable; a missing one is an error. */
  REUSE_ONLY,
  /** Returns the existing variable, or else creates it. */
  AUTOMATIC
}
