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
    FirstSteps expected;
    try (NDManager manager = NDManager.newBaseManager("PyTorch")) {
      expected = FirstSteps.of(model.on(manager));
    }
    for (String engine : new String[] {"java", "nd4j", "tensorflow", "djl"}) {
      try (Backend k = Backends.open(engine)) {
        Run run = model.on(k);
        FirstSteps.of(run).checkAgainst(expected);
        long tensors = k.liveTensors();
        run.step();

        assertThat(k.liveTensors()).as(engine).isEqualTo(tensors);
      }
    }
  }
}
