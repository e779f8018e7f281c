package org.isotensor.tck.internal.compute;

import static org.isotensor.tck.internal.Samples.NARROW;
import static org.isotensor.tck.internal.Samples.NARROW_INTEGERS;
import static org.isotensor.tck.internal.Samples.widened;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;

/** Section 27: the cases of float32 and int32, made and checked in the narrow dtypes. */
final class NarrowChecks {
  /** These round between their calls, and their references do not. */
  private static final Set<String> OF_SEVERAL_CALLS =
      Set.of(
          "a network that reuses its operands", "weights that many steps share", "fused functions");

  /** Rule 27.1 has casts of its own, and these sums would each take seconds. */
  private static final String NOT_REPEATED = "cast to .*|sums of 20 million terms";

  private final List<Family> families;

  NarrowChecks(List<Family> families) {
    this.families =
        families.stream()
            .filter(family -> !family.rule().startsWith("27."))
            .filter(family -> !family.title().matches(NOT_REPEATED))
            .filter(family -> !OF_SEVERAL_CALLS.contains(family.title()))
            .toList();
  }

  Stream<Check> checks() {
    return Stream.concat(
        families.stream().filter(NarrowChecks::isInKit).flatMap(NarrowChecks::checksOf),
        Check.each("27.8", "operations on integers", NARROW_INTEGERS, this::reproducibly).stream());
  }

  /** Returns the checks that take too long to run on every engine. */
  Stream<Check> leftOut() {
    return families.stream().filter(family -> !isInKit(family)).flatMap(NarrowChecks::checksOf);
  }

  /** Returns the cases that {@link #checks} has for a narrow dtype. */
  Stream<Case> cases(DType dtype, int maxRank) {
    Stream.Builder<Case> all = Stream.builder();
    families.stream()
        .filter(family -> isInKit(family) && family.dtypes().contains(widened(dtype)))
        .forEach(family -> family.forEach(dtype, maxRank, all));
    return all.build();
  }

  /** Updates, views and most gradients have no small family. */
  private static boolean isInKit(Family family) {
    return family.isSmall()
        || List.of("4.7", "10.8").contains(family.rule())
        || (isOfGradients(family) && !family.title().startsWith("long"));
  }

  private static boolean isOfGradients(Family family) {
    return family.rule().startsWith("14.") || family.title().contains("gradients");
  }

  private static Stream<Check> checksOf(Family family) {
    return NARROW.stream()
        .filter(dtype -> family.dtypes().contains(widened(dtype)))
        .map(
            dtype ->
                Check.of(
                        ruleOf(family, dtype),
                        "%s as in %s, %s".formatted(family.title(), family.rule(), dtype),
                        c -> run(c, c.backend(), family, dtype))
                    .needs(dtype)
                    .needs(family.alsoNeeds().apply(widened(dtype)).toArray(DType[]::new)));
  }

  private static String ruleOf(Family family, DType dtype) {
    if (dtype.isInteger()) {
      return "27.3";
    }
    return isOfGradients(family) ? "27.6" : "27.2";
  }

  private void reproducibly(Context c, DType dtype) {
    Backend k = c.openReproducible();
    families.stream()
        .filter(family -> family.isSmall() && family.applies(widened(dtype), k.dtypes()))
        .forEach(family -> run(c, k, family, dtype));
  }

  private static void run(Context c, Backend k, Family family, DType dtype) {
    family.forEach(dtype, k.maxRank(), one -> check(c, k, one));
  }

  /** An operation holds its operands in a widened form too, so this also looks for leaks. */
  private static void check(Context c, Backend k, Case one) {
    Expect expect = one.expect(c);
    try (Scope unused = k.scope()) {
      long bytes = k.liveBytes();
      List<Tensor> operands = one.upload(k);
      Class<? extends RuntimeException> refusal = one.refusal();
      if (refusal != null) {
        expect.refused(refusal, () -> one.op().call().apply(operands).close(), one.op().name());
        operands.forEach(Tensor::close);
      } else {
        try (Tensor result = one.call(expect, operands)) {
          operands.forEach(Tensor::close);
          expected(one).require(expect, Dense.read(result));
        }
      }
      expect.equal("live bytes afterwards", bytes, k.liveBytes());
    }
  }

  /** A stated answer is for operands that fit 32 bits, but at a kink there is no other. */
  private static Expected expected(Case one) {
    return one.op().name().equals("gradient") ? one.expected() : one.op().expected(one.operands());
  }
}
