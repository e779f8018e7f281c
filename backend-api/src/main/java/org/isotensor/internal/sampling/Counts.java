package org.isotensor.internal.sampling;

import java.util.function.Function;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.internal.generator.Column;
import org.isotensor.internal.generator.Sites;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.random.Family;

/** The families whose values are whole numbers, and so the same in every dtype. */
final class Counts {
  /** From so many elements of one law on, it pays to walk once and keep the sums. */
  private static final int FEWEST_FOR_A_TABLE = 64;

  // The streams of a narrow law's word. Wide laws read later ones, since a tensor may have both.
  private static final int UPPER_HALVES = 0;
  private static final int LOWER_HALVES = 1;

  private static final int[] ALL_POSITIONS = IntStream.range(0, Shard.TILE).toArray();

  private final Family family;
  private final Workspace space;
  private final DType dtype;
  private final char[] upper;
  private final char[] lower;
  private final int[] wide;
  private final double[] counts;
  private final Column masses;
  private final WideCounts wideCounts;
  private final Object values;

  private Counts(Family family, Workspace space, DType dtype) {
    this.family = family;
    this.space = space;
    this.dtype = dtype;
    upper = new char[space.capacity];
    lower = new char[space.capacity];
    wide = new int[space.capacity];
    counts = new double[space.capacity];
    masses = space.column();
    wideCounts = new WideCounts(space, counts);
    values = PrimitiveArrays.allocate(dtype, space.capacity);
  }

  /** Returns a function from a tile to an array of the dtype that begins with its values. */
  static Function<Sites, Object> sampler(Family family, Workspace space, DType dtype) {
    if (family == Family.BERNOULLI) {
      return new Counts(family, space, dtype)::compare;
    }
    if (space.areAllConstant() && space.capacity >= FEWEST_FOR_A_TABLE) {
      CountLaw law = Laws.of(family, space, Sites.tile(0, 1)).at(0);
      return law.isNarrow()
          ? byTable(law, space, dtype)
          : new Counts(family, space, dtype)::drawWide;
    }
    return new Counts(family, space, dtype)::drawEach;
  }

  private static Function<Sites, Object> byTable(CountLaw law, Workspace space, DType dtype) {
    CountTable table = new CountTable(law, dtype, space.capacity);
    char[] halves = new char[space.capacity];
    Object values = PrimitiveArrays.allocate(dtype, space.capacity);
    return tile -> {
      space.streams.halves(UPPER_HALVES, tile, halves);
      table.find(
          halves, tile.count(), i -> space.streams.half(LOWER_HALVES, tile.offset() + i), values);
      return values;
    };
  }

  private Object compare(Sites tile) {
    Column p = space.parameter(0, tile);
    int[] words = wide;
    space.streams.words(0, tile, words);
    for (int i = 0; i < tile.count(); i++) {
      counts[i] = (int) ((Integer.toUnsignedLong(words[i]) - Math.round(p.get(i) * 0x1p32)) >>> 63);
    }
    return converted(tile);
  }

  private Object drawWide(Sites tile) {
    System.arraycopy(ALL_POSITIONS, 0, wide, 0, tile.count());
    wideCounts.draw(tile, Laws.of(family, space, tile), wide, tile.count());
    return converted(tile);
  }

  /** The centres' probabilities come first, in a pass that no mispredicted walk interrupts. */
  private Object drawEach(Sites tile) {
    Laws laws = Laws.of(family, space, tile);
    int wideCount = 0;
    for (int i = 0; i < tile.count(); i++) {
      CountLaw law = laws.at(i);
      masses.set(
          i, law.isNarrow() && law instanceof CountLaw.Bell bell ? bell.logMass(bell.centre()) : 0);
    }
    masses.resize(tile.count()).exp();
    space.streams.halves(UPPER_HALVES, tile, upper);
    space.streams.halves(LOWER_HALVES, tile, lower);
    for (int i = 0; i < tile.count(); i++) {
      CountLaw law = laws.at(i);
      if (law.isNarrow()) {
        Walk walk = law instanceof CountLaw.Bell bell ? bell.walk(masses.get(i)) : law.walk();
        counts[i] = law.value(walk.find(Walk.shareOf(upper[i] << Character.SIZE | lower[i])));
      } else {
        wide[wideCount++] = i;
      }
    }
    wideCounts.draw(tile, laws, wide, wideCount);
    return converted(tile);
  }

  private Object converted(Sites tile) {
    Cast.convert(DType.FLOAT64, counts, 0, dtype, values, 0, tile.count());
    return values;
  }
}
