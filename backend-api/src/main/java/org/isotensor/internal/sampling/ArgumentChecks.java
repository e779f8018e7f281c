package org.isotensor.internal.sampling;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.generator.Rounding;
import org.isotensor.internal.generator.Support;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.random.Family;
import org.isotensor.random.Family.Parameter;

/** Refuses the first value that a parameter does not take, in the dtype that is drawn. */
public final class ArgumentChecks {
  // No Poisson or geometric count with these parameters passes 2^31 - 1.
  private static final double MOST_RATE_IN_INT32 = 2e9;
  private static final double LEAST_P_IN_INT32 = 2e-8;

  private ArgumentChecks() {}

  public static void check(Family family, List<Argument> arguments, DType dtype) {
    for (int i = 0; i < arguments.size(); i++) {
      Parameter general = family.parameters().get(i);
      Parameter counted = i == 0 ? forCounts(family, general, dtype) : general;
      check(family, general, inRange(counted, dtype), arguments.get(i), dtype);
    }
    if (family == Family.UNIFORM) {
      checkSpans(arguments.get(0), arguments.get(1), ElementType.computedIn(dtype));
    }
  }

  /** Limits the parameter that sets the size of counts. */
  private static Parameter forCounts(Family family, Parameter first, DType dtype) {
    return switch (dtype) {
      case INT32 ->
          countsUpTo(family, first, MOST_RATE_IN_INT32, Integer.MAX_VALUE, LEAST_P_IN_INT32);
      // Only the mean must fit. A count in the tail beyond becomes the greatest value.
      case FLOAT16, BFLOAT16, INT8, UINT8 -> {
        double most = Support.all(dtype).most();
        yield countsUpTo(family, first, most, most, 1 / most);
      }
      case FLOAT32, FLOAT64, INT64, BOOL -> first;
    };
  }

  private static Parameter countsUpTo(
      Family family, Parameter first, double mostRate, double mostTrials, double leastP) {
    return switch (family) {
      case POISSON -> within(first, 0, mostRate);
      case BINOMIAL -> within(first, 0, mostTrials);
      case GEOMETRIC -> within(first, leastP, 1);
      default -> first;
    };
  }

  private static Parameter inRange(Parameter parameter, DType dtype) {
    return dtype.isFloat()
        ? within(parameter, -dtype.largestFinite(), dtype.largestFinite())
        : parameter;
  }

  private static Parameter within(Parameter parameter, double least, double most) {
    return new Parameter(
        parameter.name(),
        Math.max(parameter.least(), least),
        Math.min(parameter.most(), most),
        parameter.isWhole());
  }

  private static void check(
      Family family, Parameter general, Parameter narrow, Argument argument, DType dtype) {
    Elements all = argument.elements().as(FLOAT64);
    double[] tile = new double[Math.min(all.size(), Elements.TILE)];
    for (int done = 0, count; done < all.size(); done += count) {
      count = Math.min(tile.length, all.size() - done);
      all.read(done, tile, 0, count);
      for (int i = 0; i < count; i++) {
        if (!narrow.accepts(tile[i])) {
          throw Checks.invalid(
              family.toString(),
              name(general.name(), argument.shape(), done + i),
              tile[i],
              general.accepts(tile[i]) ? narrow.range() + " for " + dtype : general.range());
        }
      }
    }
  }

  private static void checkSpans(Argument min, Argument max, DType dtype) {
    String op = Family.UNIFORM.toString();
    Shape shape = Broadcast.shapeOf(op, min.shape(), max.shape());
    Rounding rounding = new Rounding(dtype);
    int size = (int) shape.size();
    double[] lows = new double[Math.min(size, Elements.TILE)];
    double[] highs = new double[lows.length];
    for (int done = 0, count; done < size; done += count) {
      count = Math.min(lows.length, size - done);
      min.spread(shape, FLOAT64).read(done, lows, 0, count);
      max.spread(shape, FLOAT64).read(done, highs, 0, count);
      for (int i = 0; i < count; i++) {
        double span = highs[i] - lows[i];
        if (span < 0 || Double.isInfinite(rounding.nearest(span))) {
          throw Checks.invalid(
              op,
              name("max - min", shape, done + i),
              span,
              "a number that is 0 or more, and finite in " + dtype);
        }
      }
    }
  }

  private static String name(String parameter, Shape shape, int element) {
    return shape.rank() == 0 ? parameter : "element " + element + " of " + parameter;
  }
}
