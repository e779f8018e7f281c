package org.isotensor.tck.internal.arithmetic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Expect;

/** The result of a call and then its gradients, to be compared with those of another call. */
record Outcomes(List<Tensor> all) {
  /** The result is its own upstream gradient, so that equal rows of two calls get equal ones. */
  static Outcomes of(Function<List<Tensor>, Tensor> call, List<Tensor> sources) {
    try (Tape tape = sources.get(0).backend().tape()) {
      sources.forEach(tape::watch);
      Tensor result = call.apply(sources);
      List<Tensor> all = new ArrayList<>(List.of(result));
      all.addAll(tape.gradients(List.of(result), sources, List.of(result)));
      return new Outcomes(all);
    }
  }

  Outcomes map(UnaryOperator<Tensor> function) {
    return new Outcomes(all.stream().map(function).toList());
  }

  /** Requires the same bits, with any NaN standing for any other. */
  void require(Expect expect, Outcomes actual) {
    for (int i = 0; i < all.size(); i++) {
      Tensor wanted = all.get(i);
      Expect elements =
          expect
              .with(i == 0 ? "result" : "gradient " + (i - 1))
              .type(wanted.dtype(), wanted.shape(), actual.all.get(i));
      double[] expected = wanted.toDoubleArray();
      double[] found = actual.all.get(i).toDoubleArray();
      int bad = Arrays.mismatch(expected, found);
      if (bad >= 0) {
        throw elements.badElement(bad, expected.length, expected[bad], found[bad]);
      }
    }
  }
}
