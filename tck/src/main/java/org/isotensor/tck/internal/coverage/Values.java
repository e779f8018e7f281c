package org.isotensor.tck.internal.coverage;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;

/** The situations in which the values invite a short cut. */
final class Values {
  /** An adapter may decline a call for one kind of special value, so the kinds come apart. */
  private static final List<double[]> KINDS =
      List.of(
          new double[] {NaN},
          new double[] {NEGATIVE_INFINITY},
          new double[] {POSITIVE_INFINITY, NEGATIVE_INFINITY, 0},
          new double[] {0.0, -0.0});

  private static final Filling SPECIAL =
      Filling.special(NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY, 0.0, -0.0);

  private Values() {}

  static void special(Context c, List<Variant> variants, RandomGenerator random) {
    for (Variant variant : variants) {
      for (Size size : variant.form().large()) {
        if (variant.dtype().isFloat()) {
          for (double[] kind : KINDS) {
            variant
                .trial(size, Filling.special(kind), random)
                .check(c, "with " + Arrays.toString(kind));
          }
        } else {
          variant.trial(size, SPECIAL, random).check(c, "with the ends of the range");
        }
      }
    }
  }

  /** Fills each operand in turn with one value, while the others hold what a short cut loses. */
  static void neutral(Context c, List<Variant> variants, RandomGenerator random) {
    for (Variant variant : variants) {
      for (int position : variant.operands()) {
        for (double value : neutrals(variant.inputs().get(position).dtype(variant.dtype()))) {
          Trial trial =
              variant.trial(
                  variant.form().square(),
                  i -> i == position ? Filling.all(value) : SPECIAL,
                  random);
          String situation = "operand " + position + " all " + value;
          trial.check(c, situation);
          if (mayBeScalar(variant, position)) {
            Dense all = trial.inputs().get(position).block();
            Dense scalar = Dense.ofCells(all.dtype(), Dims.of(), all::cell);
            trial.with(position, new Repeated(scalar, scalar.shape())).check(c, situation);
          }
        }
      }
    }
  }

  private static double[] neutrals(DType dtype) {
    return switch (dtype) {
      case FLOAT32, FLOAT64 -> new double[] {0, -0.0, 1, -1, 2, 0.5};
      case INT32, INT64 -> new double[] {0, 1, -1, 2};
      case BOOL -> new double[] {0, 1};
      case FLOAT16, BFLOAT16, INT8, UINT8 -> throw new AssertionError("no kernel gets " + dtype);
    };
  }

  /** Element-wise operands broadcast, so one can be a scalar if another has the whole shape. */
  private static boolean mayBeScalar(Variant variant, int position) {
    String whole = variant.form().square().axes();
    return variant.form().equals(Form.ELEMENTS)
        && Arrays.stream(variant.operands())
            .anyMatch(i -> i != position && variant.inputs().get(i).pattern().equals(whole));
  }

  /** Gives one tensor as two operands, at every size that lets them have one shape. */
  static void twice(Context c, List<Variant> variants, RandomGenerator random) {
    for (Variant variant : variants) {
      Form form = variant.form();
      List<Size> sizes =
          List.of(
              form.small().withAll(2), form.small().withAll(3), form.square(), form.large().get(0));
      int[] operands = variant.operands();
      for (Size size : sizes) {
        for (int second = 1; second < operands.length; second++) {
          for (int first = 0; first < second; first++) {
            twice(c, variant, size, operands[first], operands[second], random);
          }
        }
      }
    }
  }

  private static void twice(
      Context c, Variant variant, Size size, int first, int second, RandomGenerator random) {
    Input a = variant.inputs().get(first);
    Input b = variant.inputs().get(second);
    if (a.dtype(variant.dtype()) == b.dtype(variant.dtype())
        && Stream.of(size, variant.block(size))
            .allMatch(s -> Arrays.equals(a.dims(s), b.dims(s)))) {
      for (Filling filling : List.of(Filling.ORDINARY, SPECIAL)) {
        Trial trial = variant.trial(size, filling, random);
        // The later operand is the one with a narrower domain, such as a divisor.
        trial
            .with(first, trial.inputs().get(second))
            .check(c, "operands " + first + " and " + second + " one tensor");
      }
    }
  }

  /** Follows each call with ones that differ only in values, in dtype or in attributes. */
  static void again(Context c, List<Variant> variants, RandomGenerator random) {
    Stream.concat(
            variants.stream().flatMap(variant -> Stream.of(variant, variant)),
            variants.stream().sorted(Comparator.comparing(Variant::dtype)))
        .forEachOrdered(
            variant ->
                variant
                    .trial(variant.form().square(), Filling.ORDINARY, random)
                    .check(c, "after other calls with these shapes"));
  }
}
