package org.isotensor.internal.core;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.UnaryOp;

/** The name that users know each of the SPI's operations by, such as {@code floorDiv}. */
final class OpNames {
  private static final IdentityHashMap<Enum<?>, String> NAMES = new IdentityHashMap<>();

  static {
    Stream.<Enum<?>[]>of(UnaryOp.values(), BinaryOp.values(), Comparison.values(), Extreme.values())
        .flatMap(Arrays::stream)
        .forEach(op -> NAMES.put(op, op.name().toLowerCase(Locale.ROOT)));
    NAMES.put(BinaryOp.FLOOR_DIV, "floorDiv");
  }

  private OpNames() {}

  static String of(Enum<?> op) {
    return Objects.requireNonNull(NAMES.get(op));
  }
}
