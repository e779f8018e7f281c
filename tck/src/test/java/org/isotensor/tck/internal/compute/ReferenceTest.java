package org.isotensor.tck.internal.compute;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The reference and the stated answers were made apart, so each tests the other. */
class ReferenceTest {
  private static List<Case> smallCases() {
    List<Case> cases = new ArrayList<>();
    for (Family family : ComputeChecks.families()) {
      if (family.isSmall()) {
        family.dtypes().forEach(dtype -> family.forEach(dtype, Shape.MAX_RANK, cases::add));
      }
    }
    return cases;
  }

  @Test
  void givesEveryStatedAnswer() {
    List<Case> stated =
        smallCases().stream()
            .filter(one -> one.known() != null && !one.op().name().equals("gradient"))
            .toList();
    assertThat(stated).hasSizeGreaterThan(100);
    for (Case one : stated) {
      Expected reference = one.op().expected(one.operands());
      Dense values = reference.values().cast(reference.dtype());
      assertThat(values.shape()).as("%s", one).isEqualTo(one.known().values().shape());
      assertThat(IntStream.range(0, values.size()))
          .as("%s", one)
          .allMatch(i -> one.known().allows(i, values));
    }
  }

  @Test
  void coversEveryOperationOfTensor() {
    Set<String> covered =
        smallCases().stream().map(one -> one.op().name()).collect(Collectors.toSet());
    // These are other forms of the operations that their cases are named after, or compute nothing.
    String others = "r(sub|div)|.*KeepDims|scalarLike|copyTo|withHandle";
    assertThat(Stream.of(Tensor.class.getMethods()))
        .filteredOn(method -> holdsTensors(method.getReturnType()))
        .extracting(method -> method.getName())
        .filteredOn(name -> !name.matches(others))
        .contains("add", "matmul")
        .isSubsetOf(covered);
  }

  /** With the test above, this fails for an operation that has no case in a narrow dtype. */
  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16", "INT8", "UINT8"})
  void coversInANarrowDTypeWhatItDoesInTheWideOne(DType narrow) {
    Set<String> inWide = operationsOn(Samples.widened(narrow), smallCases().stream());
    Set<String> inNarrow =
        operationsOn(
            narrow, new NarrowChecks(ComputeChecks.families()).cases(narrow, Shape.MAX_RANK));

    // Rule 27.1 has the casts. The only operand of oneHot is its indices.
    assertThat(inWide)
        .contains("add", "matmul")
        .filteredOn(name -> !name.matches("cast|oneHot"))
        .isSubsetOf(inNarrow);
  }

  private static Set<String> operationsOn(DType dtype, Stream<Case> cases) {
    return cases
        .filter(one -> one.refusal() == null && one.operands().get(0).dtype() == dtype)
        .map(one -> one.op().name())
        .collect(Collectors.toSet());
  }

  private static boolean holdsTensors(Class<?> type) {
    return type == Tensor.class
        || type == List.class
        || (type.isRecord()
            && Stream.of(type.getRecordComponents()).anyMatch(c -> c.getType() == Tensor.class));
  }
}
