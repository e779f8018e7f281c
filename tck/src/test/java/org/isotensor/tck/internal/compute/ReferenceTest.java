package org.isotensor.tck.internal.compute;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.junit.jupiter.api.Test;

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
      Expected reference = one.op().reference().apply(one.operands());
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

  private static boolean holdsTensors(Class<?> type) {
    return type == Tensor.class
        || type == List.class
        || (type.isRecord()
            && Stream.of(type.getRecordComponents()).anyMatch(c -> c.getType() == Tensor.class));
  }
}
