package org.isotensor.internal.ops;

/**
 * A family's constant that defines an operation. {@link Placements} finds every one by reflection.
 */
public interface Definition {
  Operation operation();
}
