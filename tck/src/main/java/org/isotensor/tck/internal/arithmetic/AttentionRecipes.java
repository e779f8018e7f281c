package org.isotensor.tck.internal.arithmetic;

import static java.lang.Double.NEGATIVE_INFINITY;
import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofOne;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.AttentionOptions;
import org.isotensor.DType;
import org.isotensor.RopeOptions;
import org.isotensor.tck.internal.compute.reference.Dims;

/** The recipes of attention and rotary positions. */
final class AttentionRecipes {
  private static final AttentionOptions PLAIN = AttentionOptions.defaults();
  private static final AttentionOptions CAUSAL = PLAIN.withCausal();

  private AttentionRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(ofShapes(), ofMasks(), ofValues(), rotations()).flatMap(Function.identity());
  }

  /** A fourth operand is the mask. */
  static Recipe attention(
      String variant, AttentionOptions options, Function<Draws, List<Plain>> operands) {
    return Recipe.of(
            "attention",
            variant,
            operands,
            t ->
                t.get(0)
                    .attention(
                        t.get(1), t.get(2), t.size() > 3 ? options.withMask(t.get(3)) : options),
            p -> new PlainAttention(p, options).result())
        .withGradients((g, p, y) -> new PlainAttention(p, options).gradients(g));
  }

  /** Returns the operands for 2 batch entries with 4 heads, of which 2 share their keys. */
  static List<Plain> grouped(Draws d, int length, int keyLength) {
    return List.of(
        d.floats(2, 4, length, 5), d.floats(2, 2, keyLength, 5), d.floats(2, 2, keyLength, 3));
  }

  static List<Plain> with(List<Plain> operands, Plain mask) {
    return Stream.concat(operands.stream(), Stream.of(mask)).toList();
  }

  private static Stream<Recipe> ofShapes() {
    return Stream.of(
        attention("matrices", PLAIN, d -> matrices(d, 7, 9)),
        attention("grouped heads", PLAIN.withScale(0.3), d -> grouped(d, 3, 20)),
        attention("one query and a cache", PLAIN.withCausal(290), d -> grouped(d, 1, 300)),
        toItself(),
        attention("one key", PLAIN, d -> grouped(d, 3, 1)),
        attention(
            "queries that see no key", PLAIN.withCausal(-2).withScale(-1), d -> grouped(d, 5, 4)),
        attention(
            "causal blocks of grouped rows",
            CAUSAL,
            d -> List.of(d.floats(3, 45, 4), d.floats(1, 45, 4), d.floats(1, 45, 2))),
        attention(
            "more than 256 terms in each product",
            PLAIN,
            d -> List.of(d.between(-1, 1, 2, 260), d.floats(5, 260), d.floats(5, 260))));
  }

  private static Recipe toItself() {
    Function<Plain, PlainAttention> plain = x -> new PlainAttention(List.of(x, x, x), PLAIN);
    return ofOne(
        "attention",
        "one tensor in all three places",
        d -> d.between(-1, 1, 1, 2, 6, 4),
        x -> x.attention(x, x),
        x -> plain.apply(x).result(),
        (g, x, y) -> lastToFirst(plain.apply(x).gradients(g)));
  }

  private static Plain lastToFirst(List<Plain> shares) {
    return shares.get(2).add(shares.get(1)).add(shares.get(0));
  }

  private static Stream<Recipe> ofMasks() {
    return Stream.of(
        attention("a mask of booleans", CAUSAL, d -> with(grouped(d, 5, 6), d.booleans(2, 1, 5, 6)))
            .needs(BOOL),
        attention("a mask for each head", PLAIN, d -> with(grouped(d, 3, 6), added(d, 4, 3, 6))),
        attention("a mask for all rows", PLAIN, d -> with(grouped(d, 35, 4), added(d, 4))),
        attention("a mask for all keys", PLAIN, d -> with(grouped(d, 3, 6), added(d, 4, 3, 1))),
        attention(
            "a mask along one of two batch axes",
            PLAIN,
            d -> with(windows(d), added(d, 3, 1, 1, 3, 5))),
        attention(
            "a mask along two batch axes", PLAIN, d -> with(windows(d), added(d, 3, 2, 1, 1, 5))),
        withAMaskForEachWindow());
  }

  /** Returns the operands for two batch axes: 3 images of 2 windows. */
  private static List<Plain> windows(Draws d) {
    return List.of(d.floats(3, 2, 1, 3, 4), d.floats(3, 2, 1, 5, 4), d.floats(3, 2, 1, 5, 2));
  }

  /** Each image is an attention of its own, which gives the mask a share. */
  private static Recipe withAMaskForEachWindow() {
    return attention("a mask for each window", PLAIN, d -> with(windows(d), added(d, 2, 1, 3, 5)))
        .withGradients(
            (g, p, y) -> {
              Plain mask = p.get(3);
              List<Plain> all =
                  new PlainAttention(replaced(p, 3, mask.broadcastTo(3, 2, 1, 3, 5)), PLAIN)
                      .gradients(g);
              List<Plain> shares =
                  IntStream.range(0, 3).mapToObj(i -> all.get(3).slice(0, i, i + 1)).toList();
              return replaced(all, 3, lastToFirst(shares).reshape(mask.dims()));
            });
  }

  private static Stream<Recipe> ofValues() {
    return Stream.of(
        attention("subnormal values", CAUSAL, d -> replaced(matrices(d, 7, 9), 2, d.tiny(9, 3))),
        attention("subnormal keys", PLAIN, d -> replaced(matrices(d, 7, 9), 1, d.tiny(9, 4))),
        attention(
            "subnormal weights",
            PLAIN.withScale(1),
            d -> with(matrices(d, 20, 2), subnormalWeights(d))),
        attention("NaN in later keys", CAUSAL, d -> spoiled(matrices(d, 7, 9), 1, 5, Double.NaN)),
        attention(
            "infinity in later values",
            CAUSAL,
            d -> spoiled(matrices(d, 7, 9), 2, 5, Double.POSITIVE_INFINITY)),
        attention(
            "infinity in a query",
            CAUSAL,
            d -> spoiled(matrices(d, 7, 9), 0, 3, Double.POSITIVE_INFINITY)));
  }

  private static List<Plain> matrices(Draws d, int length, int keyLength) {
    return List.of(d.floats(length, 4), d.floats(keyLength, 4), d.floats(keyLength, 3));
  }

  /** Returns a mask of floats, which hides about a sixth of the keys. */
  static Plain added(Draws d, int... dims) {
    return d.floats(dims).map(v -> v < -2 ? NEGATIVE_INFINITY : v);
  }

  /** Returns a mask that lowers the second of two keys by about the least normal exponent. */
  private static Plain subnormalWeights(Draws d) {
    double drop = d.dtype() == DType.FLOAT32 ? -95 : -725;
    return Plain.of(d.dtype(), Dims.of(20, 2), i -> i % 2 * drop);
  }

  /** Overwrites the first element of one row of an operand. */
  private static List<Plain> spoiled(List<Plain> operands, int index, int row, double value) {
    Plain x = operands.get(index);
    return replaced(operands, index, x.moved(dense -> dense.with(row * x.dim(1), value)));
  }

  private static List<Plain> replaced(List<Plain> operands, int index, Plain operand) {
    List<Plain> copy = new ArrayList<>(operands);
    copy.set(index, operand);
    return copy;
  }

  private static Stream<Recipe> rotations() {
    RopeOptions plain = RopeOptions.defaults();
    IntToDoubleFunction usual = i -> StrictMath.pow(10_000, -2.0 * i / 12);
    double[] own = {1, -0.3, 0, 1e-310, 7e8, 2};
    return Stream.of(
        rope("halves", plain, usual, d -> d.floats(2, 3, 9, 12)),
        rope(
            "neighbours, far along",
            plain.withInterleaved(true).withBase(500_000).withOffset(100_000),
            i -> StrictMath.pow(500_000, -2.0 * i / 12),
            d -> d.floats(2, 9, 12)),
        rope(
            "own frequencies",
            plain.withFrequencies(own).withOffset(-3),
            i -> own[i],
            d -> d.floats(9, 12)),
        rope("subnormals", plain, usual, d -> d.tiny(5, 12)),
        rope("special values", plain, usual, d -> d.awkward(48).reshape(2, 2, 12)));
  }

  private static Recipe rope(
      String variant,
      RopeOptions options,
      IntToDoubleFunction frequency,
      Function<Draws, Plain> input) {
    return ofOne(
        "rope",
        variant,
        input,
        x -> x.rope(options),
        x -> rotated(x, options, frequency),
        (g, x, y) -> rotated(g, options, i -> -frequency.applyAsDouble(i)));
  }

  private static Plain rotated(Plain x, RopeOptions options, IntToDoubleFunction frequency) {
    int pairs = x.dim(-1) / 2;
    int matrices = x.size() / x.dim(-2) / x.dim(-1);
    Plain angles =
        Plain.of(
            FLOAT64,
            Dims.of(x.dim(-2), 1, pairs),
            i -> {
              int row = i / pairs;
              return ((double) options.offset() + row) * frequency.applyAsDouble(i % pairs);
            });
    Plain cos = Functions.cos(angles).cast(x.dtype());
    Plain sin = Functions.sin(angles).cast(x.dtype());
    Plain halves =
        options.isInterleaved()
            ? x.reshape(matrices, x.dim(-2), pairs, 2).swapped()
            : x.reshape(matrices, x.dim(-2), 2, pairs);
    Plain a = halves.slice(2, 0, 1);
    Plain b = halves.slice(2, 1, 2);
    Plain turned = Plain.concat(List.of(a.mul(cos).sub(b.mul(sin)), b.mul(cos).add(a.mul(sin))), 2);
    return (options.isInterleaved() ? turned.swapped() : turned).reshape(x.dims());
  }
}
