package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Window;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Unary;

/** Rule 6.1: which operation takes which dtype. */
final class DTypeCases {
  private DTypeCases() {}

  static Stream<Family> families() {
    Stream<Family> mixed =
        ALL.stream()
            .skip(1)
            .map(
                other ->
                    Family.of(
                            "6.1",
                            "mixed with " + other,
                            ALL.subList(0, ALL.indexOf(other)),
                            c -> mixed(c, other))
                        .needs(other));
    return Stream.concat(
        mixed,
        Stream.of(
            Family.of(
                "6.1", "operations on floats", List.of(INT32, INT64, BOOL), DTypeCases::notFloat),
            Family.of("6.1", "operations on booleans", NUMBERS, DTypeCases::notBoolean),
            Family.of("6.1", "operations on numbers", List.of(BOOL), DTypeCases::notNumber)
                .needs(INT32)));
  }

  static void mixed(Cases c, DType other) {
    Dense a = c.filled(1, 2, 2);
    Dense b = Dense.filled(other, 1, 2, 2);
    for (Binary function : Binary.values()) {
      c.refused(ElementwiseOps.of(function), a, b);
    }
    c.refused(ElementwiseOps.of(Binary.ADD), b.reshape(4), c.scalar(1));
    c.refused(ElementwiseOps.CLIP, a, a, b);
    // Rule 27.4 allows a product of 16-bit floats and float32.
    if (other != FLOAT32) {
      c.refused(ProductOps.MATMUL, a, b);
    }
    c.refused(ProductOps.conv2d(1, 0, 1), a.reshape(1, 1, 2, 2), b.reshape(1, 1, 2, 2));
    c.refused(MovementOps.concat(0), a, b);
    c.refused(MovementOps.stack(0), a, b);
    if (other == BOOL) {
      c.refused(ElementwiseOps.WHERE, b, a, b);
    } else if (other.isInteger()) {
      c.refused(MovementOps.scatterAdd(0), a, Dense.integers(other, 0, 1), b);
    }
  }

  private static void notFloat(Cases c) {
    Dense x = c.filled(1, 1, 1, 2, 2);
    Window window = Window.of(1, 1);
    Stream.of(Unary.values())
        .filter(function -> !function.isExact())
        .forEach(function -> c.refused(ElementwiseOps.of(function), x));
    Stream.of(
            ElementwiseOps.GELU,
            ElementwiseOps.afterScalar(1L, Binary.DIV),
            Reduction.MEAN.overAll(),
            Reduction.MEAN.over(),
            AxisOps.softmax(-1),
            AxisOps.logSoftmax(-1),
            AxisOps.l2Normalize(-1),
            AxisOps.layerNorm(-1, 1),
            ProductOps.im2col(window),
            ProductOps.maxPool2d(window),
            ProductOps.avgPool2d(window))
        .forEach(op -> c.refused(op, x));
    c.refused(ElementwiseOps.of(Binary.DIV), x, x);
    c.refused(ElementwiseOps.of(Binary.ATAN2), x, x);
    c.refused(ElementwiseOps.of(Binary.DIV), x, c.scalar(0));
    c.refused(ElementwiseOps.of(Unary.EXP), c.values(0));
    c.refused(ProductOps.conv2d(1, 0, 1), x, x);
    c.refused(ProductOps.col2im(2, 2, window), x.reshape(1, 1, 4));
  }

  private static void notBoolean(Cases c) {
    Dense x = c.filled(1, 2);
    c.refused(ElementwiseOps.of(Binary.AND), x, x);
    c.refused(ElementwiseOps.withScalar(Binary.OR, 1L), x);
    c.refused(ElementwiseOps.NOT, x);
    c.refused(ElementwiseOps.WHERE, x, x, x);
  }

  private static void notNumber(Cases c) {
    Dense x = c.filled(1, 2);
    Stream.of(Binary.values())
        .filter(function -> !function.takes(BOOL))
        .forEach(function -> c.refused(ElementwiseOps.of(function), x, x));
    Stream.of(Unary.values()).forEach(function -> c.refused(ElementwiseOps.of(function), x));
    c.refused(ProductOps.MATMUL, x, x);
    c.refused(MovementOps.scatterAdd(0), x, Dense.integers(INT32, 0, 1), x);
    c.refused(MovementOps.gather(0), x, x);
  }
}
