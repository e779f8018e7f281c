package org.isotensor.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.ndarray.NDManager;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.benchmarks.models.Model;
import org.isotensor.benchmarks.models.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whole models at their real sizes, against PyTorch's own autograd. */
@Tag("slow")
class ModelsTest {
  @ParameterizedTest
  @EnumSource
  void everyEngineTakesTheFirstTwoStepsOfDjlAndLeaksNothing(Model model) {
    float[][] expected;
    try (NDManager manager = NDManager.newBaseManager("PyTorch")) {
      Run run = model.on(manager);
      expected = new float[][] {run.step(), run.step()};
    }
    for (String engine : new String[] {"java", "nd4j", "tensorflow", "djl"}) {
      try (Backend k = Backends.open(engine)) {
        Run run = model.on(k);
        Job.checkAnswer(run.step(), expected[0]);
        long tensors = k.liveTensors();
        Job.checkAnswer(run.step(), expected[1]);

        assertThat(k.liveTensors()).as(engine).isEqualTo(tensors);
      }
    }
  }
}
