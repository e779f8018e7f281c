package org.isotensor.internal.sampling;

import java.util.List;
import java.util.function.Function;
import org.isotensor.DType;
import org.isotensor.internal.generator.Sites;
import org.isotensor.internal.generator.Support;
import org.isotensor.internal.generator.Tasks;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.random.Family;

/** Draws the values of a {@link Family}, a tile at a time. */
public final class Samplers {
  private static final int TILES_PER_TASK = 4;

  private Samplers() {}

  /**
   * Writes a shard that has elements, and for Dirichlet whole rows. The arguments must have passed
   * {@link ArgumentChecks}.
   */
  public static void fill(
      Family family, List<Argument> arguments, Shard shard, Workers workers, Elements out) {
    int together = family == Family.DIRICHLET ? shard.rowLength() : 1;
    int capacity = Math.min(shard.size(), Shard.rowsPerTile(together) * together);
    DType result = out.dtype();
    Elements wide =
        ElementType.of(result).isNarrow() ? new Narrowing(out, Support.of(family, result)) : out;
    DType arithmetic = family.gives(DType.INT64) ? DType.FLOAT64 : wide.dtype();
    Tasks.forEach(
        workers,
        shard.size(),
        (long) TILES_PER_TASK * capacity,
        () -> {
          Workspace space = new Workspace(shard, arguments, arithmetic, capacity);
          Function<Sites, Object> sampler = sampler(family, space, together, result);
          return (start, end) -> {
            for (long offset = start; offset < end; offset += capacity) {
              Sites tile = Sites.tile((int) offset, (int) Math.min(capacity, end - offset));
              wide.write(tile.offset(), sampler.apply(tile), 0, tile.count());
            }
          };
        });
  }

  /** Returns a function from a tile to an array that begins with its values, not yet narrowed. */
  private static Function<Sites, Object> sampler(
      Family family, Workspace space, int rowLength, DType result) {
    return switch (family) {
      case UNIFORM, NORMAL, EXPONENTIAL, GUMBEL, LAPLACE, LOGISTIC, CAUCHY, LOG_NORMAL ->
          new Transforms(family, space, result)::draw;
      case GAMMA, CHI_SQUARED, STUDENT_T -> new GammaRelatives(family, space)::draw;
      case BETA -> new Proportions.Beta(space)::draw;
      case DIRICHLET -> new Proportions.Dirichlet(space, rowLength)::draw;
      case BERNOULLI, POISSON, BINOMIAL, GEOMETRIC ->
          Counts.sampler(family, space, ElementType.computedIn(result));
    };
  }
}
