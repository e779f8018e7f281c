package org.isotensor.internal.host.elementwise;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.Elementwise.Binary;
import org.isotensor.internal.host.elementwise.Elementwise.Loop;
import org.isotensor.internal.host.elementwise.Elementwise.Unary;
import org.isotensor.internal.parallel.Workers;

/**
 * How the host computes one function: a loop, and the dtypes of its arrays, to and from which the
 * elements are cast. Single and fused operations run the same routines, and so give the same bits.
 *
 * @param cost that of one element, as a multiple of moving it
 * @param takes a dtype for each operand
 */
public record Routine(int cost, Loop loop, List<DType> takes, DType gives) {
  static <A> Routine unary(int cost, DType dtype, Unary<A> loop) {
    return new Routine(cost, Elementwise.untyped(loop), List.of(dtype), dtype);
  }

  static <A, R> Routine binary(int cost, DType dtype, Binary<A, R> loop) {
    return new Routine(cost, Elementwise.untyped(loop), List.of(dtype, dtype), dtype);
  }

  Routine giving(DType result) {
    return new Routine(cost, loop, takes, result);
  }

  /** Lets the loop count on a range from 0 that is at most a tile long. */
  Routine onTiles() {
    return new Routine(cost, Elementwise.onTiles(loop, gives), takes, gives);
  }

  /** Computes the result from operands of its size. */
  public void apply(Workers workers, Elements result, Elements... operands) {
    Elements[] cast = new Elements[operands.length];
    for (int i = 0; i < cast.length; i++) {
      cast[i] = operands[i].as(takes.get(i));
    }
    // A 16-bit result is the float32 one rounded, even where the loop gives doubles.
    Elements out = result.dtype() == gives ? result : result.computed().as(gives);
    Elementwise.run(workers, cost, loop, out, cast);
  }
}
