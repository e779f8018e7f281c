package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.jni.JniUtils;
import org.isotensor.random.Seed;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorTest {
  /** PyTorch draws normal values in another way from 16 elements on. */
  @ParameterizedTest
  @ValueSource(strings = {"2.7.1", "2.1.2"})
  void givesTheValuesOfTheProcessesGeneratorWithTheSameSeed(String pytorchVersion) {
    Startup.run();
    Generator generator = new Generator(pytorchVersion);
    try (PtNDManager manager = DjlEngine.newManager()) {
      for (DataType type : new DataType[] {DataType.FLOAT32, DataType.FLOAT64}) {
        for (Shape shape :
            new Shape[] {new Shape(), new Shape(15), new Shape(16), new Shape(257, 129)}) {
          for (int i = 0; i < 8; i++) {
            Seed seed = Seed.of(i);
            NDArray uniform = generator.uniform(manager.create(shape, type), seed);
            NDArray normal = generator.normal(manager.create(shape, type), seed);

            JniUtils.setSeed(seed.fold("djl").first());
            assertThat(uniform.toByteArray())
                .isEqualTo(manager.randomUniform(0, 1, shape, type).toByteArray());
            JniUtils.setSeed(seed.fold("djl").first());
            assertThat(normal.toByteArray())
                .isEqualTo(manager.randomNormal(0, 1, shape, type).toByteArray());
          }
        }
      }
    }
  }
}
