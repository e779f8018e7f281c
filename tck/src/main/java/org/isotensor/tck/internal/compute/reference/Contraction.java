package org.isotensor.tck.internal.compute.reference;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.DType;

/** Sums of products, by one loop over every value of every label. */
public final class Contraction {
  private static final String ELLIPSIS = "01234567";

  private final List<Dense> operands;
  private final List<String> terms;

  /** Those of the output, and then the others. */
  private final String labels;

  private final int[] lengths;
  private final int rank;

  private Contraction(List<String> terms, String output, List<Dense> operands) {
    this.operands = operands;
    this.terms = terms;
    this.labels = text((output + String.join("", terms)).chars().distinct());
    this.rank = output.length();
    this.lengths =
        labels.chars().map(l -> lengthsOf(l).filter(n -> n != 1).findAny().orElse(1)).toArray();
  }

  public static Expected einsum(String equation, List<Dense> operands) {
    String[] sides = equation.replaceAll("\\s", "").split("->", -1);
    List<String> terms = new ArrayList<>();
    int most = 0;
    for (String term : sides[0].split(",", -1)) {
      int unnamed = operands.get(terms.size()).rank() - term.replace("...", "").length();
      most = Math.max(most, unnamed);
      terms.add(term.replace("...", lastAxes(unnamed)));
    }
    String letters = sides[0].replaceAll("[.,]", "");
    IntStream once = letters.chars().filter(l -> letters.indexOf(l) == letters.lastIndexOf(l));
    String output = sides.length == 2 ? sides[1] : "..." + text(once.sorted());
    return new Contraction(terms, output.replace("...", lastAxes(most)), operands).result();
  }

  public static Expected tensordot(Dense a, Dense b, int[] axes, int[] otherAxes) {
    String left = "abcdefgh".substring(0, a.rank());
    char[] right = "stuvwxyz".substring(0, b.rank()).toCharArray();
    for (int i = 0; i < axes.length; i++) {
      right[b.axis(otherAxes[i])] = left.charAt(a.axis(axes[i]));
    }
    return einsum(left + "," + new String(right), List.of(a, b));
  }

  public static Expected vecdot(Dense a, Dense b, int axis) {
    String after = "abcdefgh".substring(0, a.rank() - 1 - a.axis(axis));
    return einsum("...x" + after + ",...x" + after + "->..." + after, List.of(a, b));
  }

  private Expected result() {
    DType dtype = operands.get(0).dtype();
    int[] dims = Arrays.copyOf(lengths, rank);
    int count = Dims.size(Arrays.copyOfRange(lengths, rank, lengths.length));
    if (!dtype.isFloat()) {
      return Expected.exact(
          Dense.ofIntegers(
              dtype,
              dims,
              i -> IntStream.range(i * count, (i + 1) * count).mapToLong(this::wrapped).sum()));
    }
    double tolerance =
        Rounding.roundings(dtype, count + 2.0 * operands.size())
            + (double) summedAlone() * Rounding.sumTolerance(dtype, count);
    return Expected.within(
        dtype,
        dims,
        i ->
            Total.of(IntStream.range(i * count, (i + 1) * count).mapToDouble(this::real).toArray())
                .within(tolerance));
  }

  /** Counts the labels that are summed, and longer than 1 in a single operand. */
  private long summedAlone() {
    return labels
        .chars()
        .skip(rank)
        .filter(label -> lengthsOf(label).filter(n -> n > 1).count() == 1)
        .count();
  }

  private IntStream lengthsOf(int label) {
    return IntStream.range(0, terms.size())
        .filter(o -> terms.get(o).indexOf(label) >= 0)
        .map(o -> operands.get(o).dim(terms.get(o).indexOf(label)));
  }

  private double real(int point) {
    int[] index = Dims.unravel(point, lengths);
    double product = 1;
    for (int o = 0; o < operands.size(); o++) {
      product *= operands.get(o).real(elementOf(o, index));
    }
    return product;
  }

  private long wrapped(int point) {
    int[] index = Dims.unravel(point, lengths);
    long product = 1;
    for (int o = 0; o < operands.size(); o++) {
      product *= operands.get(o).cell(elementOf(o, index));
    }
    return product;
  }

  private int elementOf(int operand, int[] index) {
    String term = terms.get(operand);
    int[] own = new int[term.length()];
    Arrays.setAll(own, axis -> index[labels.indexOf(term.charAt(axis))]);
    return Dims.ravel(own, operands.get(operand).dims());
  }

  private static String lastAxes(int count) {
    return ELLIPSIS.substring(ELLIPSIS.length() - count);
  }

  private static String text(IntStream labels) {
    return labels.mapToObj(Character::toString).collect(joining());
  }
}
