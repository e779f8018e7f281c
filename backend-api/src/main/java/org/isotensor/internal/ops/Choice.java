package org.isotensor.internal.ops;

import java.util.function.Supplier;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.sampling.DistinctChoices;
import org.isotensor.internal.sampling.IndependentChoices;
import org.isotensor.internal.sampling.Shard;
import org.isotensor.internal.sampling.Weights;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.random.Replacement;
import org.isotensor.random.Seed;

/** A draw of indices into the last axis of logits or weights. */
public final class Choice {
  private final String op;
  private final String argument;
  private final Value rows;
  private final boolean areLogits;
  private final Replacement replacement;

  private Choice(Core core, Tensor given, boolean areLogits, Replacement replacement) {
    this.op = areLogits ? "categorical" : "choice";
    this.argument = areLogits ? "logits" : "weights";
    this.rows = core.own(op, argument, given);
    this.areLogits = areLogits;
    this.replacement = Checks.notNull(op, "replacement", replacement);
    (areLogits ? DTypeSet.FLOATS : DTypeSet.NUMBERS)
        .check(op, "the dtype of " + argument, rows.dtype());
    if (rows.shape().rank() == 0 || rows.shape().dim(-1) == 0) {
      throw Checks.invalid(
          op, "the shape of " + argument, rows.shape(), "a last axis with 1 or more entries");
    }
  }

  public static Choice byLogits(Core core, Tensor logits) {
    return new Choice(core, logits, /* areLogits= */ true, Replacement.WITH);
  }

  public static Choice byWeights(Core core, Tensor weights, Replacement replacement) {
    return new Choice(core, weights, /* areLogits= */ false, replacement);
  }

  public Tensor draw(int count, Supplier<Seed> seed) {
    Checks.atLeast(op, "count", count, 0);
    Shape shape = rowsOf(count);
    return draw(shape, seed, Region.all(shape));
  }

  public Tensor draw(Shape whole, Supplier<Seed> seed, Region region) {
    HostDraw.checkRegion(op, whole, region);
    Shape shape = region.shape();
    if (shape.rank() == 0 || !shape.equals(rowsOf(shape.dim(-1)))) {
      throw Checks.invalid(
          op, "the shape of " + argument, rows.shape(), "a row for each of those of " + region);
    }
    Core core = rows.core;
    DType dtype = HostDraw.indexDType(core);
    core.checkResult(op, dtype, shape);
    try (Pins pins = new Pins(core, op)) {
      Elements elements = HostDraw.elements(pins, rows);
      // Without rows, the last axis may be too long for an int, and does not matter.
      int length = elements.size() == 0 ? 1 : (int) rows.shape().dim(-1);
      long needed = replacement == Replacement.WITH ? 1 : whole.dim(-1);
      Weights weights =
          core.allocating(
              op, () -> new Weights(op, elements, length, areLogits, needed, core.workers));
      return HostDraw.of(
              core,
              op,
              dtype,
              shape,
              seed,
              (drawn, out) -> fill(weights, new Shard(drawn, whole, region), out))
          .values();
    }
  }

  private void fill(Weights weights, Shard shard, Elements out) {
    if (replacement == Replacement.WITH) {
      IndependentChoices.fill(weights, shard, rows.core.workers, out);
    } else {
      DistinctChoices.fill(weights, shard, rows.core.workers, out);
    }
  }

  private Shape rowsOf(long length) {
    return Shapes.withDim(op, rows.shape(), rows.shape().rank() - 1, length);
  }
}
