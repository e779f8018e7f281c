package org.isotensor.tck.internal.coverage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.apache.commons.numbers.core.ArithmeticUtils;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.Op;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;

/**
 * The situation in which an operand comes straight from another kernel, which may have left it with
 * strides of its own.
 */
final class Chains {
  /** The shortest axis that every variant takes, such as one with a window of 3 by 3. */
  private static final int SHORTEST = 3;

  private static final int SEVERAL = 4;

  /** A variant, and which of its operands gets the other kernel's result. */
  private record Inlet(Variant variant, int position) {
    Input input() {
      return variant.inputs().get(position);
    }

    DType dtype() {
      return input().dtype(variant.dtype());
    }

    int elements(Size size) {
      return Dims.size(input().dims(size));
    }
  }

  private Chains() {}

  /** Feeds each kernel's result to each operand of this one, in each dtype. */
  static Situation into(Row row) {
    return (c, variants, random) -> check(c, variants, KernelTable.isLayer(row), random);
  }

  private static void check(
      Context c, List<Variant> variants, boolean isLayer, RandomGenerator random) {
    Set<DType> held = c.backend().dtypes();
    int positions = variants.stream().mapToInt(v -> v.inputs().size()).max().orElseThrow();
    for (DType dtype : held) {
      for (int position = 0; position < positions; position++) {
        List<Inlet> inlets = inlets(variants, position, dtype);
        for (Row row : KernelTable.ALL_ROWS) {
          List<Variant> sources =
              row.within(held).stream()
                  .filter(v -> v.sample().dtype() == dtype && v.growth().isPresent())
                  .toList();
          if (inlets.isEmpty() || sources.isEmpty()) {
            continue;
          }
          if (isLayer || KernelTable.isLayer(row)) {
            pairFirsts(c, sources.get(0), inlets, random);
          } else {
            pair(c, sources, inlets, random);
          }
        }
      }
    }
  }

  /** In float32 every inlet takes part, and several sources. Other dtypes get one pair. */
  private static void pair(
      Context c, List<Variant> sources, List<Inlet> inlets, RandomGenerator random) {
    int pairs =
        inlets.get(0).dtype() == DType.FLOAT32
            ? Math.max(inlets.size(), Math.min(sources.size(), SEVERAL))
            : 1;
    int firstSource = random.nextInt(sources.size());
    int firstInlet = random.nextInt(inlets.size());
    for (int i = 0; i < pairs; i++) {
      Variant source = sources.get((firstSource + i) % sources.size());
      join(c, source, inlets.get((firstInlet + i) % inlets.size()), random);
    }
  }

  /**
   * A layer's reference is costly, so float32 stands for all floats, and the first variant for all
   * that have the same kinds of inputs.
   */
  private static void pairFirsts(
      Context c, Variant source, List<Inlet> inlets, RandomGenerator random) {
    Set<List<Input.Role>> met = new HashSet<>();
    for (Inlet inlet : inlets) {
      if ((inlet.dtype() == DType.FLOAT32 || !inlet.dtype().isFloat())
          && met.add(inlet.variant().inputs().stream().map(Input::role).toList())) {
        join(c, source, inlet, random);
      }
    }
  }

  private static List<Inlet> inlets(List<Variant> variants, int position, DType dtype) {
    return variants.stream()
        .filter(variant -> position < variant.inputs().size())
        .map(variant -> new Inlet(variant, position))
        .filter(inlet -> inlet.input().takesAnything(inlet.variant().dtype()))
        .filter(inlet -> inlet.dtype() == dtype)
        .filter(inlet -> inlet.elements(inlet.variant().form().small()) > 1)
        .toList();
  }

  /** Finds sizes at which the source's result fills the inlet. */
  private static void join(Context c, Variant source, Inlet inlet, RandomGenerator random) {
    Size small = source.form().small();
    int[] result = source.sample().values().dims();
    Size size = sameShape(inlet, result).orElseGet(() -> multipleOf(inlet, Dims.size(result)));
    Size enough =
        small.times(source.growth().orElseThrow(), inlet.elements(size) / Dims.size(result));
    feed(c, source.trial(enough, Filling.ORDINARY, random), inlet, size, random);
  }

  private static void feed(
      Context c, Trial earlier, Inlet inlet, Size size, RandomGenerator random) {
    Variant variant = inlet.variant();
    Op op = variant.op().apply(size);
    int position = inlet.position();
    List<Dense> values = new ArrayList<>();
    for (Input input : variant.inputs()) {
      values.add(input.draw(variant.dtype(), size, Filling.ORDINARY, random));
    }
    String origin = "operand " + position + " from " + earlier.op() + " of " + earlier.inputs();
    Expect expect = c.expect(op + " of " + values).with(origin);
    Backend k = c.backend();
    try (Scope unused = k.scope()) {
      List<Tensor> operands = new ArrayList<>(values.stream().map(x -> x.upload(k)).toList());
      Tensor result = earlier.op().result(expect, earlier.upload(k));
      operands.set(position, result.reshape(values.get(position).shape()));
      Tensor actual = op.result(expect, operands);
      // Read only now, since reading may make an engine put the elements in order.
      values.set(position, Dense.read(result).reshape(values.get(position).dims()));
      op.reference().apply(values).require(expect, Dense.read(actual));
    }
  }

  /** Finds a size at which the operand has just this shape, so that no reshape comes between. */
  private static Optional<Size> sameShape(Inlet inlet, int[] dims) {
    String pattern = inlet.input().pattern();
    if (pattern.length() != dims.length
        || Arrays.stream(dims).skip(1).anyMatch(d -> d < SHORTEST)) {
      return Optional.empty();
    }
    Size size = inlet.variant().form().small();
    for (int axis = 0; axis < dims.length; axis++) {
      char letter = pattern.charAt(axis);
      size = Character.isLetter(letter) ? size.with(letter, dims[axis]) : size;
    }
    return Optional.of(size).filter(found -> Arrays.equals(inlet.input().dims(found), dims));
  }

  /** Lengthens an axis of the operand until its number of elements is a multiple of this one. */
  private static Size multipleOf(Inlet inlet, int divisor) {
    Size small = inlet.variant().form().small();
    int factor = divisor / ArithmeticUtils.gcd(divisor, inlet.elements(small));
    return small
        .letters()
        .map(axis -> small.times(axis, factor))
        .filter(size -> inlet.elements(size) % divisor == 0)
        .findFirst()
        .orElseThrow();
  }
}
