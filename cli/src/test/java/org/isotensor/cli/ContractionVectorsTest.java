package org.isotensor.cli;

import java.io.IOException;
import java.util.List;
import org.isotensor.ScatterMode;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ContractionVectorsTest {
  private static final List<String> EQUATIONS =
      List.of(
          "bqhd,bkhd->bhqk",
          "bgrqk,bkgd->bqgrd",
          "oc,bchw->bohw",
          "...ij, ...jk",
          "bA,aA",
          "ba,B",
          "iji->j",
          "bi,oij,bj->bo",
          "ir,jr,kr,->ijk");

  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesPyTorch(String engine) throws IOException {
    PyTorchVectors vectors = new PyTorchVectors("contraction");
    for (String equation : EQUATIONS) {
      vectors.add(equation, x -> x.get(0).backend().einsum(equation, x.toArray(Tensor[]::new)));
    }
    for (ScatterMode mode : ScatterMode.values()) {
      vectors.add(mode.name(), x -> x.get(0).scatter(x.get(1), x.get(2), 1, mode));
    }
    vectors
        .add("tensordot", x -> x.get(0).tensordot(x.get(1), new int[] {2, 0}, new int[] {0, 2}))
        .add("vecdot", x -> x.get(0).vecdot(x.get(1), -2))
        .add("gatherAt", x -> x.get(0).gatherAt(x.subList(1, 3), 1))
        .add("scatterAt", x -> x.get(0).scatterAt(x.subList(1, 3), x.get(3), 0, ScatterMode.ADD))
        .check(engine);
  }
}
