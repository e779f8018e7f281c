package org.isotensor.tck.internal.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.isotensor.DType;
import org.junit.jupiter.api.Test;

/** The known answers come from the scalar reference. If they differ, mend the code. */
class SamplerAnswersTest {
  @Test
  void theReferenceGivesTheKnownAnswers() {
    assertThat(byReference()).containsExactlyInAnyOrderEntriesOf(Fingerprint.known());
  }

  /** Prints the lines that {@code samplers.tsv} lacks. */
  public static void main(String[] args) {
    Map<String, Fingerprint> missing = byReference();
    missing.keySet().removeAll(Fingerprint.known().keySet());
    missing.forEach(
        (label, x) ->
            System.out.printf("%s\t%s\t%s\t%s%n", label, x.mean(), x.variance(), x.digest()));
  }

  private static Map<String, Fingerprint> byReference() {
    Map<String, Fingerprint> answers = new LinkedHashMap<>();
    int size = (int) Specimen.SHAPE.size();
    for (DType dtype : FamilyChecks.DTYPES_OF_STATISTICS) {
      for (Specimen specimen : Specimen.in(dtype)) {
        double[] values =
            Reference.values(specimen.distribution(), dtype, Specimen.SEED, size).toDoubles();
        answers.put(specimen.label(dtype), Fingerprint.of(values));
      }
      for (ChoiceSample sample : ChoiceSample.all()) {
        if (dtype.isFloat()) {
          long[] indices = sample.byReference(dtype, StreamChecks.SEED);
          answers.put(
              sample.label(dtype),
              Fingerprint.of(LongStream.of(indices).asDoubleStream().toArray()));
        }
      }
    }
    return answers;
  }
}
