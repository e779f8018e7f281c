package org.isotensor.internal.runtime;

/** Who may take a call, which decides the form that its operands need. */
public enum Route {
  ENGINE_THEN_HOST,
  /** The host, which needs no handle of the operand's shape, and widens as it reads. */
  HOST,
  /** The host, which reads pending views where they lie, and scalar operands as numbers. */
  HOST_ON_VIEWS
}
