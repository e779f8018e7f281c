package com.example.ojalgo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.ojalgo.OjAlgoEngine.Handle;
import java.nio.FloatBuffer;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;
import org.junit.jupiter.api.Test;

/** Runs the kit again with ojAlgo's own kernels, and shows that they do not just decline. */
class OjAlgoMatrixEngineTest extends OjAlgoEngineTest {
  private final OjAlgoMatrixEngine engine = new OjAlgoMatrixEngine();

  @Override
  protected BackendOptions options() {
    return BackendOptions.defaults();
  }

  @Test
  void multipliesInOjAlgo() {
    Operand<Handle> a = operand(Shape.of(1, 2, 3), 1, 2, 3, 4, 5, 6);
    Operand<Handle> b = operand(Shape.of(1, 3, 1), 1, 10, 100);

    assertElements(engine.matmul(a, b, Shape.of(1, 2, 1)), 321, 654);
  }

  @Test
  void transposesInOjAlgo() {
    Operand<Handle> x = operand(Shape.of(2, 3), 1, 2, 3, 4, 5, 6);

    assertElements(engine.transpose(x, new int[] {1, 0}, Shape.of(3, 2)), 1, 4, 2, 5, 3, 6);
  }

  @Test
  void isFoundOnTheClassPath() {
    try (Backend k = Backends.open()) {
      assertEquals("ojalgo", k.name());
    }
  }

  private Operand<Handle> operand(Shape shape, float... values) {
    Handle handle = engine.allocate(DType.FLOAT32, shape);
    engine.write(handle, 0, FloatBuffer.wrap(values));
    return new Operand<>(handle, DType.FLOAT32, shape);
  }

  private void assertElements(Handle handle, float... expected) {
    float[] actual = new float[expected.length];
    engine.read(handle, 0, FloatBuffer.wrap(actual));
    assertArrayEquals(expected, actual);
  }
}
