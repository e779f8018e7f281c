package org.isotensor.tck.internal.compute;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Unary;

/**
 * Rule 23.1: the exact results that the array API standard names. A dot marks operands for which it
 * names none, or another rule holds. Rules 7.3, 7.7 and 7.8 already try every pair of such values.
 */
final class SpecialCases {
  private static final String OF_ONE =
      """
      x          nan  -inf -2   -1   -0   0    1    2    inf
      abs        nan  inf  .    .    0    0    .    .    inf
      ceil       nan  -inf -2   -1   -0   0    1    2    inf
      floor      nan  -inf -2   -1   -0   0    1    2    inf
      round      nan  -inf -2   -1   -0   0    1    2    inf
      trunc      nan  -inf -2   -1   -0   0    1    2    inf
      sign       nan  -1   -1   -1   .    .    1    1    1
      reciprocal nan  -0   .    .    -inf inf  .    .    0
      sqrt       nan  nan  nan  nan  -0   0    .    .    inf
      exp        nan  0    .    .    1    1    .    .    inf
      expm1      nan  -1   .    .    -0   0    .    .    inf
      log        nan  nan  nan  nan  -inf -inf 0    .    inf
      log2       nan  nan  nan  nan  -inf -inf 0    .    inf
      log10      nan  nan  nan  nan  -inf -inf 0    .    inf
      log1p      nan  nan  nan  -inf -0   0    .    .    inf
      sin        nan  nan  .    .    -0   0    .    .    nan
      cos        nan  nan  .    .    1    1    .    .    nan
      tan        nan  nan  .    .    -0   0    .    .    nan
      asin       nan  nan  nan  .    -0   0    .    nan  nan
      acos       nan  nan  nan  .    .    .    0    nan  nan
      atan       nan  .    .    .    -0   0    .    .    .
      sinh       nan  -inf .    .    -0   0    .    .    inf
      cosh       nan  inf  .    .    1    1    .    .    inf
      tanh       nan  -1   .    .    -0   0    .    .    1
      asinh      nan  -inf .    .    -0   0    .    .    inf
      acosh      nan  nan  nan  nan  nan  nan  0    .    inf
      atanh      nan  nan  nan  -inf -0   0    inf  nan  nan
      """;

  /** Each table has its left operands down the side, and its right ones along the top. */
  private static final String OF_TWO =
      """
      pow        nan  -inf -3   -2   -0.5 -0   0    0.5  2    3    inf
      nan        nan  nan  nan  nan  nan  1    1    nan  nan  nan  nan
      -inf       nan  0    -0   0    0    1    1    inf  inf  -inf inf
      -2         nan  0    .    .    nan  1    1    nan  .    .    inf
      -1         nan  1    .    .    nan  1    1    nan  .    .    1
      -0.5       nan  inf  .    .    nan  1    1    nan  .    .    0
      -0         nan  inf  -inf inf  inf  1    1    0    0    -0   0
      0          nan  inf  inf  inf  inf  1    1    0    0    0    0
      0.5        nan  inf  .    .    .    1    1    .    .    .    0
      1          .    1    1    1    1    1    1    1    1    1    1
      2          nan  0    .    .    .    1    1    .    .    .    inf
      inf        nan  0    0    0    0    1    1    inf  inf  inf  inf

      atan2      nan  0    2    inf
      nan        nan  nan  nan  nan
      -1         nan  .    .    -0
      -0         nan  -0   -0   -0
      0          nan  0    0    0
      1          nan  .    .    0

      floorDiv   nan  -inf -2   -0   0    2    inf
      nan        nan  nan  nan  nan  nan  nan  nan
      -inf       nan  nan  nan  inf  -inf nan  nan
      -1         nan  0    0    inf  -inf -1   -1
      -0         nan  0    0    nan  nan  -0   -0
      0          nan  -0   -0   nan  nan  0    0
      1          nan  -1   -1   -inf inf  0    0
      inf        nan  nan  nan  -inf inf  nan  nan

      mod        nan  -inf -2   -0   0    2    inf
      nan        nan  nan  nan  nan  nan  nan  nan
      -inf       nan  nan  nan  nan  nan  nan  nan
      -1         nan  -1   -1   nan  nan  1    inf
      -0         nan  .    .    nan  nan  .    .
      0          nan  .    .    nan  nan  .    .
      1          nan  -inf -1   nan  nan  1    1
      inf        nan  nan  nan  nan  nan  nan  nan

      hypot      nan  -inf -0.1 -0   0    3    inf
      nan        nan  inf  nan  nan  nan  nan  inf
      -inf       inf  inf  inf  inf  inf  inf  inf
      -0.1       nan  inf  .    0.1  0.1  .    inf
      -0         nan  inf  0.1  0    0    3    inf
      0          nan  inf  0.1  0    0    3    inf
      inf        inf  inf  inf  inf  inf  inf  inf

      logAddExp  nan  -inf 1    inf
      nan        nan  nan  nan  nan
      -inf       nan  -inf 1    inf
      1          nan  1    .    inf
      inf        nan  inf  inf  inf

      nextAfter  nan  -0   0
      nan        nan  nan  nan
      -0         nan  -0   0
      0          nan  -0   0

      copySign   -inf -2   -0   0    2    inf
      -3         -3   -3   -3   3    3    3
      0          -0   -0   -0   0    0    0
      inf        -inf -inf -inf inf  inf  inf
      """;

  private static final Map<String, Op> OPS =
      Stream.of(
              Stream.of(Unary.values()).map(ElementwiseOps::of),
              Stream.of(Binary.values()).map(ElementwiseOps::of),
              ElementaryCases.OF_ONE_FLOAT.stream(),
              ElementaryCases.OF_TWO_FLOATS.stream())
          .flatMap(some -> some)
          .collect(toMap(Op::name, op -> op));

  private SpecialCases() {}

  static void all(Cases c) {
    ofOne(c, OF_ONE);
    for (String table : OF_TWO.split("\n\n", -1)) {
      List<String[]> rows = rows(table);
      List<String[]> entries = new ArrayList<>();
      for (String[] row : rows.subList(1, rows.size())) {
        for (int i = 1; i < row.length; i++) {
          entries.add(new String[] {row[i], row[0], rows.get(0)[i]});
        }
      }
      state(c, rows.get(0)[0], entries);
    }
  }

  /** Takes a table with the operands along the top, and a function in each row. */
  static void ofOne(Cases c, String table) {
    List<String[]> rows = rows(table);
    for (String[] row : rows.subList(1, rows.size())) {
      List<String[]> entries = new ArrayList<>();
      for (int i = 1; i < row.length; i++) {
        entries.add(new String[] {row[i], rows.get(0)[i]});
      }
      state(c, row[0], entries);
    }
  }

  /** Takes entries of a result and its operands. */
  private static void state(Cases c, String name, List<String[]> entries) {
    List<String[]> stated = entries.stream().filter(entry -> !entry[0].equals(".")).toList();
    Dense[] operands = new Dense[stated.get(0).length - 1];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = column(c, stated, i + 1);
    }
    c.gives(Expected.exact(column(c, stated, 0)), Objects.requireNonNull(OPS.get(name)), operands);
  }

  /** Repeats the values, to reach an engine's vectorised loop and the one for its remainder. */
  private static Dense column(Cases c, List<String[]> entries, int position) {
    double[] values =
        entries.stream()
            .map(entry -> entry[position].replace("nan", "NaN").replace("inf", "Infinity"))
            .mapToDouble(Double::parseDouble)
            .toArray();
    return Movement.tile(c.vector(values), 9);
  }

  private static List<String[]> rows(String table) {
    return table.lines().map(line -> line.split(" +", -1)).toList();
  }
}
