package org.isotensor.internal.ops;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.sampling.Argument;
import org.isotensor.internal.sampling.ArgumentChecks;
import org.isotensor.internal.sampling.Samplers;
import org.isotensor.internal.sampling.Shard;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.random.Family;
import org.isotensor.random.Seed;

/**
 * A draw from a family, with numbers or tensors as its parameters. The host computes it, and no
 * engine is asked, so its bits are fixed and a version 1 provider meets nothing new.
 */
public record FamilyDraw(Core core, Family family, Shape whole, DType dtype, Region region) {
  private static final String OP = "random";

  public FamilyDraw {
    Checks.notNull(OP, "family", family);
    HostDraw.checkRegion(OP, whole, region);
    core.checkResult(OP, dtype, region.shape());
    if (!family.gives(dtype)) {
      String expected = family.gives(DType.INT64) ? "a float or integer dtype" : "a float dtype";
      throw Checks.invalid(family.toString(), "dtype", dtype, expected);
    }
    if (family == Family.DIRICHLET && whole.rank() == 0) {
      throw Checks.invalid(family.toString(), "shape", whole, "one with a last axis");
    }
  }

  Tensor ofNumbers(List<Double> numbers, Supplier<Seed> seed) {
    List<Argument> arguments =
        family == Family.DIRICHLET
            ? List.of(Argument.ofVector(numbers.stream().mapToDouble(x -> x).toArray()))
            : numbers.stream().map(Argument::of).toList();
    return draw(arguments, seed).values();
  }

  public Tensor ofTensors(List<Tensor> parameters, Supplier<Seed> seed) {
    List<Value> tensors = core.ownAll(OP, "parameters", "a parameter", parameters);
    List<String> names = family.parameters().stream().map(Family.Parameter::name).toList();
    if (tensors.size() != names.size()) {
      throw Checks.invalid(
          family.toString(),
          "the number of parameters",
          tensors.size(),
          names.size() + ": " + names);
    }
    for (int i = 0; i < names.size(); i++) {
      checkDType("the dtype of " + names.get(i), tensors.get(i).dtype());
    }
    HostDraw drawn;
    try (Pins pins = new Pins(core, OP)) {
      drawn = draw(tensors.stream().map(x -> argument(pins, x)).toList(), seed);
    }
    derive(drawn.values(), tensors.get(0), tensors.get(tensors.size() - 1), drawn.seed());
    return drawn.values();
  }

  private void checkDType(String argument, DType given) {
    if (family.gives(DType.INT64)) {
      DTypeSet.NUMBERS.check(family.toString(), argument, given);
    } else if (given != dtype) {
      throw Checks.invalid(family.toString(), argument, given, dtype + "; use cast");
    }
  }

  private static Argument argument(Pins pins, Value x) {
    return new Argument(HostDraw.elements(pins, x), x.shape());
  }

  private HostDraw draw(List<Argument> arguments, Supplier<Seed> seed) {
    if (family == Family.DIRICHLET && region.shape().dim(-1) < whole.dim(-1)) {
      return partOfRows(arguments, seed.get());
    }
    for (int i = 0; i < arguments.size(); i++) {
      checkShape(family.parameters().get(i).name(), arguments.get(i).shape());
    }
    ArgumentChecks.check(family, arguments, dtype);
    return HostDraw.of(
        core,
        OP,
        dtype,
        region.shape(),
        seed,
        (drawn, out) ->
            Samplers.fill(family, arguments, new Shard(drawn, whole, region), core.workers, out));
  }

  /** Only a call with a seed has a region, so a refusal here uses up no draw. */
  private HostDraw partOfRows(List<Argument> arguments, Seed seed) {
    Region rows = Shard.rowsOf(region, whole.dim(-1));
    long start = region.start(-1);
    Supplier<Tensor> steps =
        () ->
            new FamilyDraw(core, family, whole, dtype, rows)
                .draw(arguments, () -> seed)
                .values()
                .slice(-1, start, start + region.shape().dim(-1));
    return new HostDraw(Composition.of(core, OP, steps), seed);
  }

  private void checkShape(String parameter, Shape given) {
    Shape shape = region.shape();
    if (!Broadcast.reaches(given, shape)) {
      throw Checks.invalid(
          family.toString(), "the shape of " + parameter, given, "one that broadcasts to " + shape);
    }
  }

  /** A rule draws the standard values again, so that no tape has to keep them. */
  private void derive(Value y, Value first, Value last, Seed seed) {
    UnaryOperator<Tensor> timesStandard = g -> g.mul(standard(seed));
    switch (family) {
      case UNIFORM ->
          y.derive(first, g -> g.mul(standard(seed).rsub(1))).derive(last, timesStandard);
      case NORMAL, GUMBEL, LAPLACE, LOGISTIC, CAUCHY ->
          y.derive(first, g -> g).derive(last, timesStandard);
      case EXPONENTIAL -> y.derive(last, timesStandard);
      case LOG_NORMAL -> deriveLogNormal(y, first, last, seed);
      case GAMMA -> y.derive(last, first, (g, shapes) -> g.mul(standardGamma(shapes, seed)));
      default -> {}
    }
  }

  private void deriveLogNormal(Value y, Value mean, Value stddev, Seed seed) {
    if (!y.isNarrow()) {
      y.derive(mean, y, Tensor::mul)
          .derive(stddev, y, (g, values) -> g.mul(values).mul(standard(seed)));
      return;
    }
    // The values are drawn again, as a gradient must not carry their rounding.
    FamilyDraw wide = unrounded(family);
    Value.RuleOfTwo timesValues =
        (g, m, s) ->
            g.mul(wide.ofTensors(List.of(m.cast(wide.dtype), s.cast(wide.dtype)), () -> seed));
    y.derive(mean, mean, stddev, timesValues)
        .derive(stddev, mean, stddev, (g, m, s) -> timesValues.apply(g, m, s).mul(standard(seed)));
  }

  /** Returns a draw of the same elements in the dtype that gradients travel in. */
  private FamilyDraw unrounded(Family of) {
    return new FamilyDraw(core, of, whole, ElementType.computedIn(dtype), region);
  }

  private Tensor standard(Seed seed) {
    return unrounded(family == Family.LOG_NORMAL ? Family.NORMAL : family)
        .ofNumbers(family == Family.EXPONENTIAL ? List.of(1.0) : List.of(0.0, 1.0), () -> seed);
  }

  private Tensor standardGamma(Tensor shapes, Seed seed) {
    try (Pins pins = new Pins(core, OP)) {
      return unrounded(family)
          .draw(List.of(argument(pins, Value.of(shapes)), Argument.of(1)), () -> seed)
          .values();
    }
  }
}
