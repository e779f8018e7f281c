package org.isotensor.cli;

import org.isotensor.Backend;
import org.isotensor.Layout;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Seed;

/** The six operations that must give the same bits on every engine. */
enum Creation {
  CREATE_VARIABLE("createVariable"),
  RANDOM_UNIFORM("randomUniform"),
  RANDOM_NORMAL("randomNormal"),
  RANDOM_BERNOULLI("randomBernoulli"),
  CONSTANT("constant"),
  RESHAPE("reshape");

  private final String label;

  Creation(String label) {
    this.label = label;
  }

  Summary run(Backend k, Shape shape, Seed seed) {
    try (Scope scope = k.scope()) {
      return Summary.of(
          switch (this) {
            case CREATE_VARIABLE -> variable(k, shape);
            case RANDOM_UNIFORM -> k.randomUniform(shape, 0, 1, seed);
            case RANDOM_NORMAL -> k.randomNormal(shape, 0, 1, seed);
            case RANDOM_BERNOULLI -> k.randomBernoulli(shape, 0.3, seed);
            case CONSTANT -> k.constant(0.1, shape);
            // In row-major order no element would move, and the digest would say little.
            case RESHAPE ->
                k.reshape(
                    k.randomUniform(shape, 0, 1, seed),
                    Layout.COLUMN_MAJOR,
                    shape.toColumnMajor().toLongArray());
          });
    }
  }

  private static Tensor variable(Backend k, Shape shape) {
    float[] data = new float[Math.toIntExact(shape.size())];
    for (int i = 0; i < data.length; i++) {
      data[i] = (float) i / data.length;
    }
    try (Variable variable = k.createVariable(data, shape)) {
      return variable.value();
    }
  }

  @Override
  public String toString() {
    return label;
  }
}
