package org.isotensor.internal.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What follows from an equation and shapes alone. Shapes are written as in {@code 2x3 3x4}. */
class EinsumTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ij,jk       | 2x3 2x3   | label j has the length 3 in operand 0 [2, 3] and the length 2 in operand 1 [2, 3]
          i,i,i       | 2 1 3     | label i has the length 2 in operand 0 [2] and the length 3 in operand 2 [3]
          ...i,...    | 2x4x3 3x4 | axis -2 of the ellipsis has the length 2 in operand 0
          ii          | 1x3       | label i has the length 1 in operand 0 [1, 3] and also 3
          ij,jk       | 2x3       | the number of operands is 1, expected 2
          i,jkl       | 2 2x3     | operand 1 has the shape [2, 3], expected rank 3 for "jkl"
          i...jk      | 2x3       | operand 0 has the shape [2, 3], expected rank 3 or more for "i...jk"
          ij->ik      | 2x3       | the output has label k
          ij->jij     | 2x3       | the output repeats label j
          ...j->j     | 2x3       | the output has no ellipsis
          ...i...     | 2x3       | a second ellipsis starts at index 4
          i..j        | 2x3       | index 1 has '.'
          i2          | 2x3       | index 1 has '2'
          ij - > i    | 2x3       | index 3 has '-'
          ij->i,j     | 2x3       | index 5 has ','
          ij->i->     | 2x3       | index 5 has '-'
          ij\u2192ji  | 2x3       | index 2 has U+2192
          abcde,fghi  | 1x1x1x1x1 1x1x1x1 | the output has 9 axes
          """)
  void anErrorQuotesTheEquationAndNamesTheFault(String equation, String shapes, String problem) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Einsum.subscripts(equation, shapes(shapes)))
        .withMessageStartingWith("einsum: in \"" + equation + "\", " + problem);
  }

  @Test
  void anEquationMaySpanLines() {
    assertThat(Einsum.subscripts("ij,\r\n\tjk\n  -> ki\n", shapes("2x3 3x4")).output())
        .isEqualTo("ki");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ij,jk,k->i        | 9x9 9x9 9            | 1 | 2 | the vector first
          bi,ij,jk->bk      | 8x8 8x8 8x8          | 0 | 1 | the earliest of equals
          bi,ij,jk->bk      | 9x8 8x8 8x8          | 1 | 2 | the matrices, for a longer batch
          bi,ir,ro->bo      | 99999x512 512x8 8x512 | 0 | 1 | the cheapest in all, not at first
          i,j,ijk->k        | 2 3 2x3x99           | 1 | 2 | no outer product, even a cheap one
          bi,bj,oij->bo     | 9x2 9x2 99x2x2       | 0 | 2 | nor one for each row
          l,ir,jr,kr->ijkl  | 2 9x2 9x2 9x2        | 1 | 2 | a shared label before none
          ab,bc,cd,de,ef    | 4x5 5x3 3x7 7x2 2x6  | 2 | 3 | five by search
          ab,bc,cd,de,ef,fg | 2x2 2x2 2x2 2x2 2x9 9x2 | 4 | 5 | six by what shrinks most
          """)
  void theFirstPair(String equation, String shapes, int first, int second, String why) {
    Subscripts subscripts = Einsum.subscripts(equation, shapes(shapes));
    List<String> factors =
        IntStream.range(0, shapes(shapes).size()).mapToObj(subscripts::input).toList();
    PairOrder.Pair pair = new PairOrder(subscripts).next(factors);
    assertThat(List.of(pair.first(), pair.second())).as(why).containsExactly(first, second);
  }

  private static List<Shape> shapes(String text) {
    return Arrays.stream(text.split(" +", -1))
        .map(
            dims ->
                Shape.of(Arrays.stream(dims.split("x", -1)).mapToLong(Long::parseLong).toArray()))
        .toList();
  }
}
