package org.isotensor.init;

import java.util.Objects;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.random.Seed;

/** The argument checks that the initializers share. */
final class Arguments {
  private Arguments() {}

  static void check(
      Object initializer, Backend backend, Shape shape, DType dtype, Seed seed, Region region) {
    Objects.requireNonNull(backend, () -> initializer + ": backend is null");
    Objects.requireNonNull(shape, () -> initializer + ": shape is null");
    Objects.requireNonNull(dtype, () -> initializer + ": dtype is null");
    Objects.requireNonNull(seed, () -> initializer + ": seed is null");
    Objects.requireNonNull(region, () -> initializer + ": region is null");
    require(region.isWithin(shape), initializer, "region", region, "a block of the shape " + shape);
  }

  static void requireFloats(Object initializer, DType dtype) {
    require(dtype.isFloat(), initializer, "dtype", dtype, "a float dtype");
  }

  static void require(
      boolean holds, Object initializer, String argument, Object given, String expected) {
    if (!holds) {
      throw new IllegalArgumentException(
          initializer + ": " + argument + " is " + given + ", expected " + expected);
    }
  }
}
