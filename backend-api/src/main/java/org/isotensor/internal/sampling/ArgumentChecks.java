package org.isotensor.internal.sampling;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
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
      Parameter narrow = i == 0 && dtype == DType.INT32 ? inInt32(family, general) : general;
      check(
          family, general, dtype == FLOAT32 ? inFloat32(narrow) : narrow, arguments.get(i), dtype);
    }
    if (family == Family.UNIFORM) {
      checkSpans(arguments.get(0), arguments.get(1), dtype);
    }
  }

  private static Parameter inInt32(Family family, Parameter first) {
    return switch (family) {
      case POISSON -> within(first, 0, MOST_RATE_IN_INT32);
      case BINOMIAL -> within(first, 0, Integer.MAX_VALUE);
      case GEOMETRIC -> within(first, LEAST_P_IN_INT32, 1);
      default -> first;
    };
  }

  private static Parameter inFloat32(Parameter parameter) {
    return within(parameter, -Float.MAX_VALUE, Float.MAX_VALUE);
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
    int size = (int) shape.size();
    double[] lows = new double[Math.min(size, Elements.TILE)];
    double[] highs = new double[lows.length];
    for (int done = 0, count; done < size; done += count) {
      count = Math.min(lows.length, size - done);
      min.spread(shape, FLOAT64).read(done, lows, 0, count);
      max.spread(shape, FLOAT64).read(done, highs, 0, count);
      for (int i = 0; i < count; i++) {
        double span = highs[i] - lows[i];
        if (span < 0 || Double.isInfinite(dtype == FLOAT32 ? (float) span : span)) {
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
