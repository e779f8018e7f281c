package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.spi.Capabilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContractionTest extends CoreTestBase {
  @Test
  void theUsualEquationsHaveTheBitsAndTheCopiesOfTheProductByHand() {
    assertLike("bsi,oi->bso", (x, w) -> x.matmul(w.transpose()));
    assertLike("oi,bsi->bso", (w, x) -> x.matmul(w.transpose()));
    assertLike(
        "bqhd,bkhd->bhqk", (q, y) -> q.transpose(0, 2, 1, 3).matmul(y.transpose(0, 2, 3, 1)));
    assertLike(
        "bhqk,bkhd->bqhd", (p, v) -> p.matmul(v.transpose(0, 2, 1, 3)).transpose(0, 2, 1, 3));
    assertLike("oc,bcx->box", Tensor::matmul);
    assertLike("bsi,i->bsi", Tensor::mul);
    assertLike("i,i", Tensor::matmul);
  }

  /** The shapes have an odd row, several chains and parts, and rows that are longer than a part. */
  @ParameterizedTest
  @CsvSource({"7, 1, 1", "301, 300, 1", "2, 65900, 1", "2, 33, 1100", "3, 600, 2"})
  void dotProductsHaveTheBitsOfMatmul(long outer, long terms, long inner) {
    Random random = new Random(1);
    Shape shape = Shape.of(outer, terms, inner);
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      List<Tensor> operands =
          Stream.generate(() -> k.tensor(random.doubles(shape.size(), -1, 1).toArray(), shape))
              .limit(2)
              .map(x -> x.cast(dtype))
              .toList();
      List<double[]> expected =
          outcomes(
              operands,
              x ->
                  x.get(0)
                      .transpose(0, 2, 1)
                      .expandDims(2)
                      .matmul(x.get(1).transpose(0, 2, 1).expandDims(3)));
      assertThat(outcomes("oti,oti->oi", operands).toArray()).isEqualTo(expected.toArray());
    }
  }

  /** The first has three batch labels, and the others have products with more than four labels. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "abcx,cbax->bac",
        "abcx,xdef,fbgy,ydac->ge",
        "abcd,efgh,ijkl,aei,bfjm,cgkm,dhl",
        "arbs,crds,erfs,fdba->ce",
        "abcr,defr,ghir,adgj,behj,cfij->j"
      })
  void anEngineOfRank4GivesTheSameBits(String equation) {
    TestEngine narrow =
        new TestEngine(true) {
          @Override
          public Capabilities capabilities() {
            return Capabilities.of(EnumSet.of(DType.FLOAT32, DType.FLOAT64), 4);
          }
        };
    try (Backend small = narrow.open()) {
      assertThat(outcomes(equation, operands(small, equation)))
          .usingRecursiveComparison()
          .isEqualTo(outcomes(equation, operands(k, equation)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"bij,oji->bo", "bij,oji->ob", "bij,bji->b", "ibj,o->bo", "bij,ij->b"})
  void aRowHasTheSameBitsAlone(String equation) {
    List<Tensor> all = operands(k, equation);
    String[] terms = equation.split(",|->", -1);
    Tensor[] row = new Tensor[all.size()];
    Arrays.setAll(row, i -> firstRow(all.get(i), terms[i]));
    Tensor whole = k.einsum(equation, all.toArray(Tensor[]::new));
    assertThat(k.einsum(equation, row).toDoubleArray())
        .isEqualTo(firstRow(whole, terms[terms.length - 1]).toDoubleArray());
  }

  @Test
  void aLongChainFreesItsProductsAsItGoes() {
    Tensor[] factors = new Tensor[40];
    Arrays.fill(factors, k.constant(1, Shape.of(1000)));
    assertValues(k.einsum("i,".repeat(factors.length - 1) + "i->", factors), 1000);
    assertThat(k.peakBytes()).isLessThan(22L * 1000 * Float.BYTES);
  }

  @Test
  void errorsNameTheOperand() {
    Tensor x = vector(1, 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> k.einsum("i,i", x, x.cast(DType.FLOAT32)))
        .withMessageStartingWith("einsum: the dtype of operand 1 is float32");
    assertThatNullPointerException()
        .isThrownBy(() -> k.einsum("i,i", x, null))
        .withMessage("einsum: operand 1 is null");
    assertThatNullPointerException()
        .isThrownBy(() -> k.einsum(null, x))
        .withMessage("einsum: equation is null");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> k.einsum(""))
        .withMessageContaining("the number of operands is 0");
  }

  @Test
  void aStepThatMeetsTheLimitLeavesNothing() {
    try (Backend small =
        new TestEngine(true).open(BackendOptions.defaults().withMaxBytes(50_000))) {
      Tensor x = small.constant(1, Shape.of(10, 200));
      assertThatThrownBy(() -> small.einsum("ir,jr,kr->ijk", x, x, x))
          .isInstanceOf(MemoryLimitException.class)
          .hasMessageStartingWith("einsum: in one of its steps");
      assertThat(small.liveTensors()).isOne();
    }
  }

  private void assertLike(String equation, BinaryOperator<Tensor> byHand) {
    List<Tensor> operands = operands(k, equation);
    long start = engine.elementsAllocated.get();
    List<double[]> expected = outcomes(operands, x -> byHand.apply(x.get(0), x.get(1)));
    long allocated = engine.elementsAllocated.get() - start;
    assertThat(outcomes(equation, operands))
        .as(equation)
        .usingRecursiveComparison()
        .isEqualTo(expected);
    assertThat(engine.elementsAllocated.get() - start - allocated)
        .as(equation)
        .isEqualTo(allocated);
  }

  private static List<double[]> outcomes(String equation, List<Tensor> operands) {
    return outcomes(operands, x -> x.get(0).backend().einsum(equation, x.toArray(Tensor[]::new)));
  }

  /** Returns the gradients of the sum of the result's squares, and the result. */
  private static List<double[]> outcomes(
      List<Tensor> operands, Function<List<Tensor>, Tensor> call) {
    try (Tape tape = operands.get(0).backend().tape()) {
      operands.forEach(tape::watch);
      Tensor y = call.apply(operands);
      List<Tensor> all = new ArrayList<>(tape.gradients(y.square().sum(), operands));
      all.add(y);
      return all.stream().map(Tensor::toDoubleArray).toList();
    }
  }

  private static List<Tensor> operands(Backend backend, String equation) {
    Random random = new Random(1);
    List<Tensor> operands = new ArrayList<>();
    for (String term : equation.split("->", -1)[0].split(",", -1)) {
      Shape shape = Shape.of(term.chars().mapToLong(label -> 2 + label % 3).toArray());
      operands.add(backend.tensor(random.doubles(shape.size(), -1, 1).toArray(), shape));
    }
    return operands;
  }

  private static Tensor firstRow(Tensor x, String term) {
    return term.contains("b") ? x.slice(term.indexOf('b'), 0, 1) : x;
  }
}
